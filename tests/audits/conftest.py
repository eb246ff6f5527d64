import pytest

from audits.review import Auditor
from tests.factories import make_facts


@pytest.fixture
def review():
    """Review a text in the language that it is written in, on the factory's sheet by default."""

    def run(text, *, role="reason", facts=None, action=None, language=None, auditor=None):
        language = language or ("en" if text.isascii() else "zh-hant")
        return (auditor or Auditor()).review_text(
            text, role=role, facts=facts or make_facts(), language=language, action=action
        )

    return run


@pytest.fixture
def stopped_by(review):
    return lambda text, **options: [fault.check for fault in review(text, **options).blocking]

import pytest

from audits.companies import Company, Directory
from audits.review import Auditor
from tests.factories import make_facts, make_instrument

MARINE = Company("9903", "Evermoor Marine", "恆嶼")
DIRECTORY = Directory(
    [
        MARINE,
        Company("9918", "Evermoor Airways Corp.", "恆嶼航"),
        Company("9920", "Harbour Foods", "港超"),
        Company("9921", "Bulk Tools", "大量"),
        Company("TRGT", "Target Holdings, Inc. - Common Stock", ""),
        Company("QUIL", "Quillmere Networks, Inc.", "羽潭網通"),
        Company("EVMR", "EMC Shipping ADR", "恆嶼ADR", home="9903"),
    ]
)


@pytest.fixture
def on_marine(stopped_by):
    facts = make_facts(MARINE.symbol, name=MARINE.name, name_zh=MARINE.name_zh)
    return lambda text: stopped_by(text, facts=facts, auditor=Auditor(DIRECTORY))


@pytest.mark.parametrize(
    "text",
    [
        "恆嶼航客運旺季將至，收盤 105 元。",
        "港超收盤 105 元。",
        "收盤 105 元，港超暫時沒有進出的理由。",
        "恆嶼（9918）收盤 105 元。",
        "9918 收盤 105 元。",
        "Evermoor Airways closed at NT$105.",
        "Quillmere closed at NT$105.",
        "Quillmere tumbled to NT$105.",
        "Evermoor Marine is a hold. Quillmere Networks closed at NT$105.",
    ],
)
def test_text_about_another_company_is_not_sent(on_marine, text):
    assert "other_company" in on_marine(text)


@pytest.mark.parametrize(
    "text",
    [
        "恆嶼（9903）收盤 105 元。",
        "收盤 105 元，大量追價並不可取。",
        "收盤 105 元，香港超過半數的航線與此無關。",
        "恆嶼收盤 105 元，可留意同業恆嶼航的表現。",
        "Evermoor closed at NT$105. Target is NT$110.",
        "Shares closed at NT$105.",
        "Sentiment is firm after a close of NT$105.",
        "未來五日偏多，收盤 105 元。",
        "Having closed at NT$105, it is a hold.",
        "回顧昨日收 105 元。",
        "這檔航運股昨日收 105 元。",
        "EMC Shipping closed at NT$105.",
        "It closed at NT$105, unlike Quillmere Networks.",
    ],
)
def test_its_own_names_common_words_and_peers_in_passing_are_fine(on_marine, text):
    assert on_marine(text) == []


@pytest.mark.django_db
def test_the_auditor_learns_the_names_with_one_query(stopped_by, django_assert_num_queries):
    make_instrument("9918", name_zh="恆嶼航")
    with django_assert_num_queries(1):
        assert stopped_by("恆嶼航收盤 105 元。", auditor=Auditor.load()) == ["other_company"]

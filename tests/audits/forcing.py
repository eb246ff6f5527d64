"""Making one registered check fail or raise on everything that it sees."""

from contextlib import contextmanager
from dataclasses import replace
from unittest.mock import patch

from audits.registry import all_checks
from audits.values import Severity

CHECKS = all_checks()


def high_checks(scope=None):
    return [
        check.name
        for check in CHECKS.values()
        if check.severity == Severity.HIGH and scope in (None, check.scope)
    ]


@contextmanager
def force_check(name, how="fail"):
    def fail(subject):
        return "This check was forced to fail."

    def crash(subject):
        raise RuntimeError("This check was forced to raise.")

    rule = {"fail": fail, "raise": crash}[how]
    with patch.dict(CHECKS, {name: replace(CHECKS[name], rule=rule)}):
        yield

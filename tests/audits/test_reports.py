import pytest

from audits.registry import all_checks
from audits.specimens import faults_of

CHECKS = all_checks()


def checks(body):
    return [fault.check for fault in faults_of(CHECKS["active_html"], {"body": body})]


@pytest.mark.parametrize(
    "body",
    [
        "<SCRIPT>go()</SCRIPT>",
        '<a href=" JavaScript:go()">Evidence</a>',
        '<img src="https://example.com/pixel.gif">',
        "<p/ONMOUSEOVER=go()>105</p>",
        '<p style="background: url(//example.com/pixel.gif)">105</p>',
        '<meta http-equiv="Refresh" content="0; https://example.com">',
    ],
)
def test_a_mail_that_runs_or_loads_anything_is_stopped(body):
    assert checks(body) == ["active_html"]


def test_a_headline_that_only_looks_like_markup_is_harmless():
    assert checks("<p>&lt;script&gt; onload=x url(y) @import &lt;table&gt;</p>") == []


def test_an_undefined_class_is_recorded_and_holds_no_mail_back():
    (fault,) = faults_of(CHECKS["undefined_class"], {"body": '<b class="up rise">+1%</b>'})
    assert fault.detail == "No style defines: rise."
    assert not fault.blocks

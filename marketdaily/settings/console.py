"""The admin console's look and menu."""

from typing import Any

from django.templatetags.static import static
from django.urls import reverse_lazy
from django.utils.translation import gettext_lazy as _


def _entry(title: object, icon: str, view: str, **options: str) -> dict[str, Any]:
    return {"title": title, "icon": icon, "link": reverse_lazy(view), **options}


_EDITIONS = [
    _entry(_("Today"), "today", "admin:index"),
    _entry(
        _("Flagged runs"),
        "flag",
        "admin:markets_flag_changelist",
        badge="marketdaily.console.admins.flags.open_count",
    ),
    _entry(_("Runs"), "history", "admin:markets_edition_changelist"),
]
_TRENDS = [
    _entry(_("Disagreement"), "call_split", "admin:disagreement"),
    _entry(_("Calibration"), "target", "admin:calibration"),
    _entry(_("Seats and quotas"), "event_seat", "admin:seats"),
    _entry(_("Depth and graders"), "grading", "admin:quality"),
]
_RECORDS = [
    _entry(_("Subscribers"), "group", "admin:portfolios_subscriber_changelist"),
    _entry(_("Invitations"), "person_add", "admin:portfolios_invitation_changelist"),
    _entry(_("Reports"), "mail", "admin:reports_report_changelist"),
    _entry(_("Findings"), "rule", "admin:audits_finding_changelist"),
    _entry(_("Instruments"), "show_chart", "admin:markets_instrument_changelist"),
    _entry(_("Corporate actions"), "payments", "admin:markets_corporateaction_changelist"),
    _entry(_("Market closures"), "event_busy", "admin:markets_closure_changelist"),
    _entry(_("Price conflicts"), "difference", "admin:markets_disagreement_changelist"),
    _entry(_("Admin history"), "manage_history", "admin:admin_logentry_changelist"),
]

UNFOLD = {
    "SITE_TITLE": _("MarketDaily console"),
    "SITE_HEADER": "MarketDaily",
    "SITE_SYMBOL": "monitoring",
    "SITE_FAVICONS": [{"rel": "icon", "href": lambda request: static("portal/icon.svg")}],
    "STYLES": [lambda request: static("console/console.css")],
    "SCRIPTS": [lambda request: static("console/copy.js")],
    "COLORS": {
        "primary": {
            "50": "#f1f6fb",
            "100": "#e0ecf7",
            "200": "#c2d9ee",
            "300": "#9cc2e6",
            "400": "#7db4e8",
            "500": "#5596d2",
            "600": "#22609a",
            "700": "#1d4f7c",
            "800": "#1a4166",
            "900": "#173552",
            "950": "#0e2236",
        }
    },
    "ACCOUNT": {"navigation": [_entry(_("Settings"), "settings", "portfolios:settings")]},
    "SIDEBAR": {
        "navigation": [
            {"items": _EDITIONS},
            {"title": _("Trends"), "items": _TRENDS},
            {"title": _("Records"), "items": _RECORDS},
        ]
    },
}

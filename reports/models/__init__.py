from reports.models.cards import Card, Transcript
from reports.models.reports import Report
from reports.models.stored import Fragment, Primer

__all__ = ["Card", "Fragment", "Primer", "Report", "Transcript"]

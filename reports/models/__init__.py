from reports.models.alerts import Digest
from reports.models.cards import Card, Transcript
from reports.models.reports import Report
from reports.models.rollups import Rollup
from reports.models.stored import Fragment, Primer

__all__ = ["Card", "Digest", "Fragment", "Primer", "Report", "Rollup", "Transcript"]

from reports.models.cards import Card, Transcript
from reports.models.reports import Report

__all__ = ["Card", "Report", "Transcript"]

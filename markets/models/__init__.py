from markets.models.context import InstitutionalFlow, MonthlyRevenue, NewsItem, ScheduledEvent
from markets.models.editions import Edition, Sheet, Stage
from markets.models.feeds import Disagreement, FeedJob, FeedPace, FeedState
from markets.models.flags import Flag, Sighting
from markets.models.instruments import Instrument
from markets.models.prices import Bar, Closure, CorporateAction

__all__ = [
    "Bar",
    "Closure",
    "CorporateAction",
    "Disagreement",
    "Edition",
    "FeedJob",
    "FeedPace",
    "FeedState",
    "Flag",
    "InstitutionalFlow",
    "Instrument",
    "MonthlyRevenue",
    "NewsItem",
    "ScheduledEvent",
    "Sheet",
    "Sighting",
    "Stage",
]

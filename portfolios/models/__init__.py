from portfolios.models.admission import CacheEntry, Invitation, SignInLink
from portfolios.models.holdings import MAX_HOLDINGS, Holding, SplitNotice
from portfolios.models.imports import Import
from portfolios.models.subscribers import Subscriber

__all__ = [
    "MAX_HOLDINGS",
    "CacheEntry",
    "Holding",
    "Import",
    "Invitation",
    "SignInLink",
    "SplitNotice",
    "Subscriber",
]

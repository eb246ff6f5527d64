from portfolios.models.holdings import MAX_HOLDINGS, Holding, SplitNotice
from portfolios.models.subscribers import Subscriber

__all__ = ["MAX_HOLDINGS", "Holding", "SplitNotice", "Subscriber"]

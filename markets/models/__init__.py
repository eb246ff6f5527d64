from markets.models.editions import Edition, Sheet, Stage
from markets.models.flags import Flag
from markets.models.instruments import Instrument
from markets.models.prices import Bar, Closure, CorporateAction

__all__ = ["Bar", "Closure", "CorporateAction", "Edition", "Flag", "Instrument", "Sheet", "Stage"]

"""A seeded market of fictional companies, to store directly or to serve as feeds."""

from simulator.market.listings import Listing, SimulatedMarket, generate
from simulator.market.storing import populate, store

__all__ = ["Listing", "SimulatedMarket", "generate", "populate", "store"]

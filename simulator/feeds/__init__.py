"""The market data services on loopback, in their own formats, over a simulated market."""

from simulator.feeds.serving import Fault, Feeds, serve_feeds

__all__ = ["Fault", "Feeds", "serve_feeds"]

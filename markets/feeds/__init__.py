"""One module per market data service. Callers get typed replies, or a `FeedError`."""

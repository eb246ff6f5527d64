"""The demo: a fictional market, its history and a few real editions, in a folder of its own."""

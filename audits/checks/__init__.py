"""The checks, by subject. Each module here is found and registered by `audits.registry`."""

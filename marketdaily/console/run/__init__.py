"""The blocks of one run's pages."""

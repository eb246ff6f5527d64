"""The lists and forms of stored rows."""

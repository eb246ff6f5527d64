"""The admin console: what an operator reviews, looks up and edits."""

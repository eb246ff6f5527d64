"""The pages of charts and tables. Each module builds the blocks of one page."""

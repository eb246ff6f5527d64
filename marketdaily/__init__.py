PRODUCT_APPS = ("marketdaily", "markets", "portfolios", "council", "audits", "reports", "simulator")

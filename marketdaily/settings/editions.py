"""When an edition starts, and what it always covers."""

import time
from datetime import timedelta

from marketdaily.settings.environment import env

# `run_edition --deadline` counts from here, before the slow part of start-up.
PROCESS_STARTED = time.monotonic()

EDITION_LEAD = timedelta(minutes=env.int("EDITION_LEAD_MINUTES", 45))

# Index funds and leaders: analysed in every edition, shown in the editions' archive, and sent to
# subscribers who hold nothing in that market.
FEATURED_SYMBOLS = {
    "tw": env.list("FEATURED_TW", default=["0050", "2330", "2317", "2454"]),
    "us": env.list("FEATURED_US", default=["SPY", "QQQ", "NVDA", "AAPL"]),
}

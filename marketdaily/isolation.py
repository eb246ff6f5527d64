"""An environment cut off from the real installation, for the demo, the benchmark and the tests."""

from pathlib import Path

VENDORS = "GEMINI GROQ OLLAMA CLOUDFLARE OPENROUTER CEREBRAS OPENAI ANTHROPIC"
# Says that a folder is the demo's to empty. Once the data is whole, it holds the demo's stamp.
DEMO_MARKER = "marketdaily-demo.json"
CLOSED_PORT = "http://127.0.0.1:9"


def closed_environment(home: Path | str) -> dict[str, str]:
    """Return settings with no key, broker or mail service, and a closed port for each service."""
    return {
        "MARKETDAILY_HOME": str(home),
        "MARKETDAILY_IGNORE_ENV_FILES": "true",
        "SITE_URL": "http://127.0.0.1:8000",
        "FEEDS_BASE_URL": CLOSED_PORT,
        "FEEDS_PACE": "0",
        "TIINGO_API_KEY": "",
        **dict.fromkeys(["REDIS_URL", "MAIL_SERVICE", "ALERT_WEBHOOK_URL", "MONITOR_PING_URL"], ""),
        **{f"{vendor}_BASE_URL": CLOSED_PORT for vendor in VENDORS.split()},
        **{f"{vendor}_API_KEY": "" for vendor in VENDORS.split()},
    }

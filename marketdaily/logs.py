"""Log lines without keys, addresses, link tokens or the symbols in a reader's URLs."""

import datetime as dt
import json
import logging
import os
import re
import traceback

from django.conf import settings
from django.urls import Resolver404, resolve

HIDDEN = "[hidden]"
SHORTEST_SECRET = 6

_SECRET_NAME = re.compile(r"\w*(?:KEY|SECRET|TOKEN|PASSWORD)|(?:ALERT_WEBHOOK|MONITOR_PING)_URL")
_PRIVATE = re.compile(
    r"""
    (?<=://)[^/\s]+(?=@)                                  # a URL's user and password
    | (?<![\w.+%-])[\w.+%-]+(?:@|%40)[\w-]+(?:\.[\w-]+)+  # an address
    | (?<=[\w/]\?)[^\s'"]*=[^\s'"]*                       # a query string
    | (?:(?<=/link/)|(?<=/join/)|(?<=/unsubscribe/))[^/\s<]+
    | (?<=Bearer\ )\S+
    | (?:(?<=DETAIL:)|(?<=input_value=)).*                # the values that an error quotes
    """,
    re.VERBOSE,
)


def redact(text: str) -> str:
    secrets = [value for name, value in os.environ.items() if _SECRET_NAME.fullmatch(name)]
    for secret in [*secrets, settings.SECRET_KEY, settings.EMAIL_HOST_PASSWORD]:
        if len(secret or "") >= SHORTEST_SECRET:
            text = text.replace(secret, HIDDEN)
    return _PRIVATE.sub(HIDDEN, text)


class SafeFormatter(logging.Formatter):
    def __init__(self, *, as_json: bool) -> None:
        super().__init__()
        self.as_json = as_json

    def format(self, record: logging.LogRecord) -> str:
        fields = {
            "time": dt.datetime.fromtimestamp(record.created, dt.UTC).isoformat(
                "T", "milliseconds"
            ),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": redact(_message(record)),
        }
        if record.exc_info and record.exc_info[1]:
            fields["traceback"] = redact("".join(traceback.format_exception(record.exc_info[1])))
        if self.as_json:
            return json.dumps(fields, ensure_ascii=False)
        line = "{time} {level} {logger}: {message}".format_map(fields)
        return f"{line}\n{fields.get('traceback', '')}".rstrip()


def _message(record: logging.LogRecord) -> str:
    """Name a request by its URL pattern, since its path may hold a token or a symbol."""
    path = getattr(getattr(record, "request", None), "path", None)
    if not path:
        return record.getMessage()
    try:
        route = f"/{resolve(path).route}"
    except Resolver404:
        route = "(no such page)"
    # Django escapes the path before it logs it.
    logged = path.encode("unicode_escape").decode()
    return record.getMessage().replace(logged, route)

"""Reading a console page as a person would."""

import csv
import json
from io import StringIO

from django.urls import reverse
from selectolax.lexbor import LexborHTMLParser


def url(name, *args):
    return reverse(f"admin:{name}", args=args)


def parse(response):
    assert response.status_code == 200
    return LexborHTMLParser(response.content.decode())


def words(node):
    return " ".join(node.text(separator=" ").split())


def text(response, selector="#main"):
    return words(parse(response).css_first(selector))


def rows(response, slug):
    found = parse(response).css(f"#{slug} tbody tr")
    return [[words(cell) for cell in row.css("th, td")] for row in found]


def chart(response, slug):
    """Return each series' points, by label."""
    spec = json.loads(parse(response).css_first(f"#{slug} script").text())
    return {
        series["label"]: {
            label: value
            for label, value in zip(spec["labels"], series["values"], strict=True)
            if value is not None
        }
        for series in spec["series"]
    }


def exported(response):
    assert response["Content-Type"].startswith("text/csv")
    return list(csv.reader(StringIO(b"".join(response.streaming_content).decode("utf-8-sig"))))

"""Turning a page's blocks into a response: the page, or one block as CSV."""

import sys
from collections.abc import Sequence
from typing import Any

from django.contrib.admin import AdminSite
from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponseBase
from django.template.response import TemplateResponse

from marketdaily.console.blocks import Block, Chart, Table
from marketdaily.console.exports import csv_response


def respond(
    site: AdminSite,
    request: HttpRequest,
    title: str,
    blocks: Sequence[Block],
    *,
    template: str = "admin/console/page.html",
    subject: str = "",
    **context: Any,
) -> HttpResponseBase:
    """`subject` goes into an export's name, to say whose figures it holds."""
    if slug := request.GET.get("csv"):
        for block in blocks:
            if isinstance(block, Table | Chart) and block.slug == slug:
                return csv_response("-".join(filter(None, [slug, subject])), block.export())
        raise Http404
    request.current_app = site.name
    page = {**site.each_context(request), "title": title, "blocks": blocks, **context}
    return TemplateResponse(request, template, page)


def paginate(
    request: HttpRequest, rows: "QuerySet[Any] | list[Any]", size: int = 50
) -> "Page[Any]":
    """Return the page that was asked for. An export gets every row."""
    if request.GET.get("csv"):
        return Paginator(rows, sys.maxsize).page(1)
    return Paginator(rows, size).get_page(request.GET.get("page"))

"""Keeping a mail byte for byte, in little more space than what is personal in it.

A stored body is a header, the digests of the fragments that the mail shares with others, and the
whole mail as one Zstandard frame whose dictionary is those fragments, joined. Reading it needs no
template, catalogue or key, and the frame's checksum proves that it came back unchanged.
"""

import hashlib
import struct
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import timedelta
from functools import partial
from uuid import UUID

import zstandard
from django.db import transaction

from markets import clock
from reports.models.stored import Fragment, Primer, StoredMail

VERSION = 1
# The version, the number of digests, and the length of the HTML part.
HEADER = struct.Struct(">BHI")
DIGEST_BYTES = 16
PRIMER_BYTES = 64_000
# A new primer now and then follows changes of template and wording.
PRIMER_LIFE = timedelta(days=30)


@dataclass(frozen=True)
class Mail:
    subject: str
    html: str
    text: str


class UnreadableMailError(Exception):
    """A report's stored body cannot be turned back into its mail."""


def by_digest(fragments: Iterable[bytes]) -> dict[bytes, bytes]:
    return {hashlib.sha256(each).digest()[:DIGEST_BYTES]: each for each in fragments}


def pack(mail: Mail, fragments: Mapping[bytes, bytes]) -> bytes:
    """Return a body that `unpack` can read once these fragments are on a `Shelf`."""
    html = mail.html.encode()
    frame = _compressor(b"".join(fragments.values())).compress(html + mail.text.encode())
    return HEADER.pack(VERSION, len(fragments), len(html)) + b"".join(fragments) + frame


def unpack(report: StoredMail) -> Mail:
    body = bytes(report.body)
    if not body:
        raise UnreadableMailError("The report has not been composed.")
    if body[0] != VERSION:
        raise UnreadableMailError(f"The report is in format {body[0]}, from a later release.")
    _, count, html_length = HEADER.unpack_from(body)
    frame_start = HEADER.size + count * DIGEST_BYTES
    digests = [
        UUID(bytes=body[start : start + DIGEST_BYTES])
        for start in range(HEADER.size, frame_start, DIGEST_BYTES)
    ]
    try:
        fragments = _read_fragments(digests)
        parts = _decompress(body[frame_start:], b"".join(fragments[each] for each in digests))
    except (KeyError, zstandard.ZstdError) as error:
        raise UnreadableMailError("The report or one of its fragments is damaged.") from error
    return Mail(report.subject, parts[:html_length].decode(), parts[html_length:].decode())


class Shelf:
    """Stores fragments, and remembers which ones it need not store again."""

    def __init__(self) -> None:
        self._stored: set[bytes] = set()

    def keep(self, fragments: Mapping[bytes, bytes], language: str) -> None:
        new = {digest: each for digest, each in fragments.items() if digest not in self._stored}
        if not new:
            return
        primer = _current_primer(language, sample=new.values())
        compressor = _compressor(_decompress(primer.body))
        # In one order, so that two workers who insert the same fragments cannot deadlock.
        rows = [
            Fragment(digest=UUID(bytes=digest), primer=primer, body=compressor.compress(each))
            for digest, each in sorted(new.items())
        ]
        Fragment.objects.bulk_create(rows, ignore_conflicts=True)
        transaction.on_commit(partial(self._stored.update, list(new)))


def _current_primer(language: str, *, sample: Iterable[bytes]) -> Primer:
    now = clock.now()
    recent = Primer.objects.filter(language=language, created_at__gt=now - PRIMER_LIFE)
    return recent.last() or Primer.objects.create(
        language=language,
        created_at=now,
        body=_compressor().compress(b"".join(sample)[:PRIMER_BYTES]),
    )


def _read_fragments(digests: list[UUID]) -> dict[UUID, bytes]:
    rows = list(Fragment.objects.filter(digest__in=digests))
    primers = Primer.objects.filter(pk__in={row.primer_id for row in rows})
    samples = {primer.pk: _decompress(primer.body) for primer in primers}
    return {row.digest: _decompress(row.body, samples[row.primer_id]) for row in rows}


def _dictionary(content: bytes) -> zstandard.ZstdCompressionDict:
    return zstandard.ZstdCompressionDict(content, dict_type=zstandard.DICT_TYPE_RAWCONTENT)


def _compressor(known: bytes = b"") -> zstandard.ZstdCompressor:
    return zstandard.ZstdCompressor(level=9, dict_data=_dictionary(known), write_checksum=True)


def _decompress(frame: bytes | memoryview, known: bytes = b"") -> bytes:
    return zstandard.ZstdDecompressor(dict_data=_dictionary(known)).decompress(frame)

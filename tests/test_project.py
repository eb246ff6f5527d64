"""What is generated or cross-referenced stays in step with its source."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from babel.messages.mofile import read_mo
from babel.messages.pofile import read_po
from django.core.management import call_command

from marketdaily import PRODUCT_APPS
from tests.needs import program

ROOT = Path(__file__).resolve().parents[1]
CATALOGUE = Path("marketdaily/locale/zh_Hant/LC_MESSAGES/django")
LINK = re.compile(r'(?:\]\(|src=")(?!https?:)([^)"#]+)')
CODE = re.compile(r"`[^`\n]+`")


def messages(path, read):
    """Return each message's translation by its context and English text."""
    with path.open("rb") as file:
        return {
            (as_text(each.context), first(each.id)): first(each.string)
            for each in read(file)
            if each.id
        }


def first(forms):
    return forms if isinstance(forms, str) else forms[0]


def as_text(context):
    return context.decode() if isinstance(context, bytes) else context


def test_the_migrations_match_the_models(db):
    call_command("makemigrations", check=True, dry_run=True, verbosity=0)


def test_every_marked_text_has_a_compiled_chinese_translation(tmp_path):
    program("xgettext")
    for folder in {*PRODUCT_APPS, "marketdaily", "templates"}:
        shutil.copytree(ROOT / folder, tmp_path / folder)
    extract = ["makemessages", "--locale", "zh_Hant", "--no-obsolete", "--ignore", "prompts"]
    environment = os.environ | {"DJANGO_SETTINGS_MODULE": "marketdaily.settings"}
    subprocess.run(
        [sys.executable, "-m", "marketdaily", *extract], cwd=tmp_path, env=environment, check=True
    )

    marked = messages(tmp_path / CATALOGUE.with_suffix(".po"), read_po)

    assert len(marked) > 500
    assert marked == messages(ROOT / CATALOGUE.with_suffix(".mo"), read_mo)


def test_links_between_the_docs_lead_somewhere():
    pages = [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]
    broken = [
        f"{page.name}: {target}"
        for page in pages
        for target in LINK.findall(CODE.sub("", page.read_text()))
        if not (page.parent / target).exists()
    ]

    assert broken == []

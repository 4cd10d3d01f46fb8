"""What must hold across all apps."""

import gettext
import os
import re
import shutil
import subprocess
import sys
from collections import defaultdict

import polib
import pytest

from tests.support.commands import command
from tests.support.programs import require
from tests.support.servers import ROOT

APPS = [
    "accounts",
    "games",
    "lobby",
    "moderation",
    "ratings",
    "realtime",
    "zolesite",
    "zolesite/google",
]
LANGUAGES = ["lv", "ru"]


def catalog(app, language, root=ROOT):
    return polib.pofile(root / app / "locale" / language / "LC_MESSAGES" / "django.po")


def placeholders(text):
    return set(re.findall(r"%\((\w+)\)", text))


def test_no_migration_is_pending(db):
    command("makemigrations", check=True, dry_run=True, verbosity=0)


@pytest.mark.parametrize("app", APPS)
def test_every_text_in_the_code_is_in_the_catalogs(app, tmp_path):
    require("xgettext", package="gettext")
    shutil.copytree(
        ROOT / app, tmp_path / app, ignore=shutil.ignore_patterns("__pycache__", "locale", "google")
    )
    (tmp_path / app / "locale").mkdir()
    extract = [sys.executable, "-m", "django", "makemessages", "--locale", "lv", "--verbosity", "0"]
    subprocess.run(extract, cwd=tmp_path / app, env={"PATH": os.environ["PATH"]}, check=True)
    wanted = {entry.msgid_with_context for entry in catalog(app, "lv", tmp_path)}
    for language in LANGUAGES:
        assert {entry.msgid_with_context for entry in catalog(app, language)} == wanted


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("app", APPS)
def test_every_text_is_translated_and_compiled(app, language):
    entries = catalog(app, language)
    forms = int(re.search(r"nplurals=(\d)", entries.metadata["Plural-Forms"])[1])
    compiled = gettext.translation("django", ROOT / app / "locale", [language])._catalog
    for entry in entries:
        assert entry.translated(), entry.msgid
        if entry.msgid_plural:
            assert len(entry.msgstr_plural) == forms, entry.msgid
            for form, text in entry.msgstr_plural.items():
                assert compiled[entry.msgid_with_context, form] == text
                assert placeholders(text) <= placeholders(entry.msgid + entry.msgid_plural)
        else:
            assert compiled[entry.msgid_with_context] == entry.msgstr
            assert placeholders(entry.msgstr) == placeholders(entry.msgid), entry.msgid


@pytest.mark.parametrize("language", LANGUAGES)
def test_apps_agree_on_the_texts_that_they_share(language):
    # Django merges the catalogs, so one app's wording would silently replace another's.
    wordings = defaultdict(set)
    for app in APPS:
        for entry in catalog(app, language):
            wordings[entry.msgid_with_context].add(entry.msgstr or str(entry.msgstr_plural))
    assert {text: found for text, found in wordings.items() if len(found) > 1} == {}

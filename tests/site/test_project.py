"""What must hold across all apps."""

import ast
import gettext
import os
import re
import shutil
import subprocess
import sys
import tomllib
from importlib.metadata import packages_distributions

import polib
import pytest
from django import forms
from django.conf import settings
from django.utils import translation

from tests.support.commands import command
from tests.support.programs import require
from tests.support.servers import ROOT

SOURCES = [*settings.OWN_APPS, "templates"]
LANGUAGES = ["lv", "ru"]


def catalog(language, root=ROOT):
    return polib.pofile(root / "locale" / language / "LC_MESSAGES" / "django.po")


def placeholders(text):
    return set(re.findall(r"%\((\w+)\)", text))


def test_no_migration_is_pending(db):
    command("makemigrations", check=True, dry_run=True, verbosity=0)


def test_every_text_in_the_code_is_in_the_catalogs(tmp_path):
    require("xgettext", package="gettext")
    for folder in SOURCES:
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("*.pyc"))
    (tmp_path / "locale").mkdir()
    extract = [sys.executable, "-m", "django", "makemessages", "--locale", "lv", "--verbosity", "0"]
    subprocess.run(extract, cwd=tmp_path, env={"PATH": os.environ["PATH"]}, check=True)
    wanted = {entry.msgid_with_context for entry in catalog("lv", tmp_path)}
    for language in LANGUAGES:
        assert {entry.msgid_with_context for entry in catalog(language)} == wanted


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_text_is_translated_and_compiled(language):
    entries = catalog(language)
    forms = int(re.search(r"nplurals=(\d)", entries.metadata["Plural-Forms"])[1])
    compiled = gettext.translation("django", ROOT / "locale", [language])._catalog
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


def avoided_words():
    """Patterns for the glossary's last column, where * stands for any ending."""
    glossary = (ROOT / "docs" / "translating.md").read_text().partition("## Glossary")[2]
    cells = [row.split("|")[-2] for row in glossary.splitlines() if row.startswith("|")]
    words = re.findall(r"`(.+?)`", " ".join(cells))
    return [r"\b" + re.escape(word).replace(r"\*", r"\w*") + r"\b" for word in words]


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_translation_uses_a_word_that_the_glossary_avoids(language):
    avoided = re.compile("|".join(avoided_words()), re.IGNORECASE)
    assert avoided.findall("Ielūgumu, бан, банк") == ["Ielūgumu", "бан"]
    entries = catalog(language)
    texts = [text for entry in entries for text in (entry.msgstr, *entry.msgstr_plural.values())]
    assert [text for text in texts if avoided.search(re.sub(r"%\(\w+\)", "", text))] == []


def test_a_form_of_djangos_own_speaks_in_our_words():
    with translation.override("lv"):
        with pytest.raises(forms.ValidationError) as refusal:
            forms.CharField(max_length=21).clean("a" * 22)
        assert refusal.value.messages == ["Teksts ir par garu. Atļauta 21 zīme, bet ir 22."]


def source_nodes():
    for app in settings.OWN_APPS:
        for path in sorted((ROOT / app).rglob("*.py")):
            for node in ast.walk(ast.parse(path.read_text())):
                yield path.relative_to(ROOT), node


def test_no_text_hides_from_the_catalogs_in_an_f_string():
    hidden = [
        f"{path}:{node.lineno}"
        for path, node in source_nodes()
        if isinstance(node, ast.JoinedStr) and re.search(r"(\b_|gettext\w*)\(", ast.unparse(node))
    ]
    assert hidden == []


def test_every_library_that_is_imported_is_declared():
    def plain(name):
        return re.match(r"[\w-]+", name)[0].lower().replace("_", "-")

    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    declared, imported = set(map(plain, project["dependencies"])), set()
    for _, node in source_nodes():
        if isinstance(node, ast.Import | ast.ImportFrom):
            names = [node.module] if hasattr(node, "module") else [a.name for a in node.names]
            imported |= {name.partition(".")[0] for name in names}
    libraries = imported - {*sys.stdlib_module_names, *settings.OWN_APPS}
    providers = packages_distributions()
    assert [name for name in libraries if declared.isdisjoint(map(plain, providers[name]))] == []


def test_no_code_saves_a_whole_row():
    """It would undo what another request has written since the row was read."""
    whole = [
        f"{path}:{node.lineno}"
        for path, node in source_nodes()
        if isinstance(node, ast.Call) and getattr(node.func, "attr", "") == "save"
        if not {"update_fields", "force_insert", "commit"} & {each.arg for each in node.keywords}
        # `User.save` writes only what has changed, and an image is no row.
        if not re.fullmatch(r"super\(\)|form|user|self\.image", ast.unparse(node.func.value))
    ]
    assert whole == []

"""A backup that was cut or changed is refused in one line, and the site stays as it was."""

import gzip
import json

import pytest
from django.core.management import CommandError

from accounts.models import User
from realtime.models import Server
from tests.support.commands import command
from tests.support.servers import ROOT
from tests.support.tables import seated
from zolesite.operations.backup_file import LINE_LIMIT

FIRST_RELEASES = ROOT / "tests" / "cases" / "e2b41e7" / "backup.jsonl.gz"


@pytest.fixture
def lines(transactional_db, users, tmp_path):
    Server.objects.all().delete()
    seated(users)
    command("backup", path := tmp_path / "whole.gz")
    return read(path)


def read(path):
    return [json.loads(line) for line in gzip.decompress(path.read_bytes()).splitlines()]


def refusal(lines, folder):
    path = folder / "damaged.gz"
    path.write_bytes(gzip.compress("\n".join(map(json.dumps, lines)).encode()))
    with pytest.raises(CommandError) as refused:
        command("restore", path, "--overwrite")
    assert User.objects.count() == 3
    [message] = str(refused.value).splitlines()
    return message


def test_a_cut_is_noticed_wherever_it_is(lines, tmp_path):
    for kept in (1, len(lines) // 2, -1):
        assert "its end is missing" in refusal(lines[:kept], tmp_path)
    row = next(n for n, line in enumerate(lines) if isinstance(line, list))
    assert "rows are missing" in refusal(lines[:row] + lines[row + 1 :], tmp_path)
    for kept in (1, 400):
        assert "it has no table" in refusal(read(FIRST_RELEASES)[:kept], tmp_path)


@pytest.mark.parametrize(
    ("table", "column", "value", "cause"),
    [
        ("accounts_user", "date_joined", "vakar", "line {}: date_joined cannot be 'vakar'"),
        ("accounts_user", "date_joined", 7, "line {}: date_joined cannot be 7"),
        ("accounts_user", "id", "pirmais", "line {}: id cannot be 'pirmais'"),
        ("accounts_user", "id", 2**63, "line {}: id cannot be 922"),
        ("accounts_user", "username", "x" * LINE_LIMIT, "line {} is over 4 MB long"),
        ("games_table", "state", "{}", "the state of table"),
    ],
    ids=["date", "number for a date", "id", "huge id", "long line", "state"],
)
def test_a_bad_value_is_named(lines, tmp_path, table, column, value, cause):
    at = next(n for n, line in enumerate(lines) if "table" in line and line["table"] == table)
    lines[at + 1][lines[at]["columns"].index(column)] = value
    assert cause.format(at + 2) in refusal(lines, tmp_path)

import copy
import json
import subprocess
import sys

import pytest
from django.core.management import CommandError

from tests.support.cards import CASES, case
from tests.support.commands import command
from tests.support.servers import ROOT

FOUR = case("the dealer pays and is paid as a defender")["record"]
CASE = case("lielais ends with 30")
TEXT = json.dumps(CASE["record"], indent=2)


def replay(*args):
    return command("replay", *args)


@pytest.fixture
def saved(tmp_path):
    def saved(content, name="record.json"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
        return path

    return saved


def test_json_has_one_line_per_file_shaped_like_the_cases(saved):
    paths = [saved(case["record"], f"{number}.json") for number, case in enumerate(CASES)]
    lines = replay("--json", *paths).splitlines()
    assert [json.loads(line) for line in lines] == [case["result"] for case in CASES]


def test_the_sheet_shows_deals_pules_and_totals(saved):
    sheet = replay(saved(case("a loss adds a personal pule and leaves the common one")["record"]))
    _, _, passed, lost, leftover, total = (" ".join(line.split()) for line in sheet.splitlines())
    assert passed == "1 passed 0-0-0 0 0 0 1 common"
    assert "1 common, seat" in lost
    assert leftover.startswith("Leftover pules")
    totals = case("a loss adds a personal pule and leaves the common one")["result"]["totals"]
    assert [int(word) for word in total.split()[1:]] == totals


@pytest.mark.parametrize(
    "content",
    [
        TEXT.encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        TEXT.encode("utf-16-be"),
        TEXT.replace("\n", "\r\n").encode(),
        TEXT.lower().encode(),
        TEXT.replace(" ", "   ").encode(),
        TEXT.replace("TD", "10D").replace("TH", "10h").encode(),
        TEXT.replace('"format"', '"comment": "Līgo", "format"').encode(),
    ],
    ids=["bom", "utf-16", "utf-16-be", "crlf", "lower", "spaces", "tens", "unknown key"],
)
def test_it_reads_files_as_people_save_them(saved, content):
    assert json.loads(replay("--json", saved(content))) == CASE["result"]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"plays": "AH QC"}, "deal 1: play QC by seat 2 in trick 1: the suit led must be followed"),
        ({"plays": "AH AH"}, "play AH by seat 2 in trick 1: the card is not in that seat's hand"),
        ({"plays": "AH 8H"}, "deal 1: '8H' is not a card"),
        ({"plays": "AH"}, "deal 1: the deal is unfinished: seat 2 has yet to play"),
        ({"buried": "TH"}, "play AH by seat 2: .*has yet to bury"),
        ({"buried": "TH QH"}, "bury QH by seat 2: the card is not in that seat's hand"),
        ({"bids": "pass pick pass"}, "bid pass by seat 2: that cannot be done"),
        ({"bids": "pass grand"}, "'grand' is not one of the bids"),
        ({"talon": "QC QC"}, "QC is dealt more than once"),
        ({"talon": "QC"}, "the talon must have 2 cards, not 1"),
        ({"forehand": 3}, '"forehand" must be 0, 1 or 2'),
        ({"forehand": True}, '"forehand" must be a whole number'),
        ({"hands": ["QC", 1, None]}, '"hands" must list three texts'),
        ({"conceded": True}, "concede by seat 2: the deal is already over"),
    ],
)
def test_an_illegal_deal_is_named_with_its_card_and_rule(saved, change, message):
    record = copy.deepcopy(CASE["record"])
    record["deals"][0] |= change
    with pytest.raises(CommandError, match=message):
        replay(saved(record))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "not one JSON object"),
        (b"[" * 100_000, "not one JSON object"),
        (b"[]", "must be a JSON object"),
        (b'{"a": "\xe2"}', "not UTF-8 or UTF-16"),
        (b" " * (10 * 1024 * 1024 + 1), "larger than 10 MB"),
        (CASE["record"] | {"format": 4}, "format 4 is not known"),
        (CASE["record"] | {"format": 2}, '"seats" is missing'),
        (FOUR | {"seats": 5}, '"seats" must be 3 or 4, not 5'),
        (FOUR | {"seats": 3}, 'deal 1: "hands" must list three texts'),
        (FOUR | {"maza_zole": [6]}, r'"maza_zole" must be one of \[5, 6\], \[6, 7\], \[6, 6\]'),
        (FOUR | {"deals": [FOUR["deals"][0] | {"forehand": 1}]}, "seat 0 deals and sits out"),
        (FOUR | {"deals": [FOUR["deals"][0] | {"forehand": 4}]}, "must be 0, 1, 2 or 3, not 4"),
        (FOUR | {"deals": FOUR["deals"][::2]}, "deal 2: forehand moves .* must be seat 1"),
        (FOUR | {"deals": [FOUR["deals"][1] | {"plays": "QH"}]}, "play QH by seat 1 in trick 1"),
        (CASE["record"] | {"rules": "X"}, "rules 'X' are not one of"),
        (CASE["record"] | {"rules": "ZM"}, "bid pick by seat 2: this table does not allow"),
        (CASE["record"] | {"deals": CASE["record"]["deals"] * 2}, "deal 2: forehand moves"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_cause(saved, content, message):
    with pytest.raises(CommandError, match=message):
        replay(saved(content))


def test_the_command_exits_non_zero_without_a_traceback_and_reads_the_other_files(saved):
    command = [sys.executable, "manage.py", "replay", "--json", "missing", saved(CASE["record"])]
    run = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert run.returncode == 1
    assert run.stderr == "CommandError: missing: No such file or directory\n"
    assert json.loads(run.stdout) == CASE["result"]


def test_a_record_of_four_prints_a_column_for_each_seat(saved):
    record = case("the first all-pass writes two pules and the next one")["record"]
    _, head, *_, last, total = replay(saved(record)).splitlines()
    assert "Seat 0 Seat 1 Seat 2 Seat 3" in head
    assert last.split()[-10:] == [
        "seat",
        "2",
        "0-0-6-2",
        "101",
        "-3",
        "-3",
        "+9",
        "-3",
        "2",
        "common",
    ]
    assert last.index("+9") + 2 == total.index("+9") + 2 == head.index("Seat 2") + 6

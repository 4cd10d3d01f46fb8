import io
import json
import random
import unicodedata
from contextlib import redirect_stdout

import pytest
from django.core.management import CommandError, call_command
from django.utils import translation

from tests.support.commands import command
from tournaments.files import writing
from tournaments.files.cells import SIZE_LIMIT, FileError, read_text
from tournaments.files.names import read_names
from tournaments.files.results import read_results
from tournaments.rules.standings import TableResult

HEADER = "round,table,player,points\n"
CLEAN = f"""{HEADER}1,1,Anna,6
1,1,Jānis,-6
1,1,Ģirts,3
1,1,Līga,-3
1,2,Žanis,4
1,2,Ēriks,-2
1,2,Pēteris,-2
"""
LATVIAN = CLEAN.replace(HEADER, "Kārta,Galds,Spēlētājs,Punkti\n")
EXPECTED = {
    "standings": [
        dict(zip(("place", "player", "big_points", "points"), line, strict=True))
        for line in [
            (1, "Anna", 6, 6),
            (2, "Žanis", 6, 4),
            (3, "Ģirts", 4, 3),
            (4, "Ēriks", 3, -2),
            (4, "Pēteris", 3, -2),
            (6, "Līga", 2, -3),
            (7, "Jānis", 0, -6),
        ]
    ],
    "next_round": [["Anna", "Žanis", "Ģirts", "Ēriks"], ["Pēteris", "Līga", "Jānis"]],
}
SAVED = {
    "clean": CLEAN,
    "bom": "\ufeff" + CLEAN,
    "latvian excel": LATVIAN.replace(",", ";").replace("\n", "\r\n").encode("cp1257"),
    "unicode text": LATVIAN.replace(",", "\t").encode("utf-16"),
    "old mac": CLEAN.replace("\n", "\r"),
    "title": 'Kauss "Rudens, 2026;;;\n;;;\n' + LATVIAN.replace(",", ";"),
    "sep line": "sep=;\n" + CLEAN.replace(",", ";"),
    "empty rows": CLEAN.replace("\n", "\n\n,,,\n"),
    "capitals": CLEAN.replace(HEADER, "KĀRTA,galds, SPELETAJS ,PUNKTI\n"),
    "signs": CLEAN.replace(",6", ",+6").replace(",-6", ",−6").replace(",-3", ",– 3"),
    "hyphen": CLEAN.replace("-", "\u2011"),
    "lined up": CLEAN.replace(",", "\t").replace("Anna\t", "Anna\t\t"),
    "commas, saved again": CLEAN.replace("\n", ";;\r\n"),
    "remarks": CLEAN.replace("points", "points,note")
    .replace(",6", ",6,kept score on computer")
    .replace(",4", ",4,was absent for deal 3"),
    "ordinals": CLEAN.replace("1,1,", "1.,1.,"),
    "spaces": CLEAN.replace(",", " , "),
    "decomposed": unicodedata.normalize("NFD", LATVIAN),
    "header again": CLEAN.replace("1,2,Ž", HEADER + "1,2,Ž"),
    "other order": "".join(",".join(row.split(",")[::-1]) + "\n" for row in CLEAN.split()),
}


@pytest.fixture(autouse=True)
def english():
    with translation.override("en"):
        yield


@pytest.fixture
def standings(tmp_path):
    def standings(content, *options):
        file = tmp_path / "results.csv"
        file.write_bytes(content.encode() if isinstance(content, str) else content)
        return command("standings", file, *options)

    return standings


@pytest.mark.parametrize("way", SAVED)
def test_a_file_gives_the_same_result_however_it_is_saved(standings, way):
    assert json.loads(standings(SAVED[way], "--json")) == EXPECTED


def test_the_command_prints_for_people(standings):
    lines = [" ".join(line.split()) for line in standings(CLEAN).splitlines()]
    assert lines[:2] == ["Place Player Big points Points", "1 Anna 6 +6"]
    assert lines[-1] == "Table 2: Pēteris, Līga, Jānis"


@pytest.mark.parametrize(
    ("encoding", "names"),
    [("ascii", r"P\u0113teris, L\u012bga, J\u0101nis"), ("cp1257", "Pēteris, Līga, Jānis")],
)
def test_letters_that_the_output_lacks_are_escaped(tmp_path, encoding, names):
    (file := tmp_path / "results.csv").write_bytes(CLEAN.encode())

    def printed(*options):
        with redirect_stdout(io.TextIOWrapper(io.BytesIO(), encoding)) as output:
            call_command("standings", file, *options)
        output.seek(0)
        return output.read()

    lines = printed().splitlines()
    assert lines[-1] == f"Table 2: {names}"
    assert len({len(line) for line in lines[:8]}) == 1
    assert json.loads(printed("--json")) == EXPECTED


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1257", "utf-16"])
def test_latvian_letters_survive_however_few_they_are(encoding):
    rng = random.Random(1)
    for letter in "āčēģīķļņšūžĀČĒĢĪĶĻŅŠŪŽ":
        for text in (f"{letter}ris", HEADER + "1,1,Anna,6\n" * rng.randrange(99) + f"A{letter}s"):
            assert read_text(io.BytesIO(text.encode(encoding))) == text


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (CLEAN.replace(",4", ",5"), r"Line 6: the points at table 2 of round 1 sum to \+1"),
        ("Kauss\n\n" + CLEAN.replace("Ēriks", "ANNA"), "Line 9: Anna is in round 1 twice.* line 4"),
        (CLEAN.replace(",4", ",4.5"), "Line 6: Points must be a whole number.*“4.5”"),
        (CLEAN.replace(",4", ",4.000"), "Line 6: Points must be"),
        (CLEAN.replace("1,2,Žanis", ",2,Žanis"), "Line 6: Round must be"),
        (CLEAN.replace("Žanis", ""), "Line 6: the player's name is missing"),
        (CLEAN.replace("Žanis", "Ozols, Žanis"), "Line 6: it has more cells"),
        (CLEAN.replace("Žanis", "Ž" * 61), "Line 6: a name has at most 60"),
        (CLEAN + "2,1,Anna,0\n", "Line 9: table 1 of round 2 must have 3 to 5 players, not 1"),
        (CLEAN + "2,1,Anna,0\n2,1,Janis,0\n2,1,Līga,0", "Line 10: is Janis the same as Jānis"),
        (CLEAN.replace("points", "points,punkti"), "Line 1: two columns"),
        (CLEAN.removeprefix(HEADER), "No header"),
        ("", "No header"),
        (HEADER, "no results"),
        (b"PK\x03\x04\x00\x00\x81\xff", "not a text file"),
        (CLEAN.ljust(SIZE_LIMIT + 1), "larger than 1 MB"),
        (HEADER + "".join(f"1,{n // 4 + 1},P{n},0\n" for n in range(1004)), "at most 1,000"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_a_bad_file_is_refused_with_its_cause(standings, content, message):
    with pytest.raises(CommandError, match=message):
        standings(content)


def test_a_name_is_one_player_in_any_case_but_namesakes_in_a_round_are_two():
    again = "2,1,ANNA.,1\n2,1,Jānis,1\n2,1,Janis,-2\n"
    lines = {line.player: line.points for line in read_results(CLEAN + again).standings()}
    assert (lines["Anna"], lines["Jānis"], lines["Janis"]) == (7, -5, -2)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(CommandError, match="nothing: No such file"):
        command("standings", tmp_path / "nothing")


def test_names_stay_text_in_a_spreadsheet_and_come_back_unchanged():
    names = ["=1+1", "+A", "-B", "@C", "'=D", "E;=F", 'Ozols, "Jānis"', "O'Hara"]
    tables = [(n + 1, TableResult(1, names[4 * n : 4 * n + 4], [3, 1, -1, -3])) for n in (0, 1)]
    text = writing.results_csv(tables)
    assert text.splitlines()[:2] == ["\ufeff" + HEADER.strip(), "1,1,'=1+1,3"]
    assert ";=" not in text
    results = read_results(read_text(io.BytesIO(text.encode())))
    assert list(results.names.values()) == names
    assert "1,'=1+1,6,3" in writing.standings_csv(results.standings())


@pytest.mark.parametrize(
    "text",
    [
        "Anna Kalna\nJānis Ozols\n\n  Līga   Liepa \n",
        "1. Anna Kalna\r\n2) Jānis Ozols\r\n- Līga Liepa",
        "Anna Kalna, Jānis Ozols, Līga Liepa",
        "Anna\tKalna\nJānis\tOzols\nLīga\tLiepa",
        "Dalībnieki\nNr.;Vārds;Uzvārds;Klubs\n1;Anna;Kalna;A\n2;Jānis;Ozols;B\n3;Līga;Liepa;",
        "Anna Kalna\tJānis Ozols\tLīga Liepa",
        "Nr.;Uzvārds, vārds\n1;Anna Kalna\n2;Jānis Ozols\n3;Līga Liepa",
        "Vārds\n1. Anna Kalna\n2. Jānis Ozols\n3. Līga Liepa",
        "Dalībnieku saraksts\nAnna Kalna\nJānis Ozols\nLīga Liepa",
        "Nr\tVārds\n\tAnna Kalna\tRīga\n2\tJānis Ozols\n3\t\tLīga Liepa",
        "Dalībnieki:\nAnna Kalna\nJānis Ozols\nLīga Liepa",
    ],
)
def test_a_list_of_names_as_people_write_it(text):
    assert read_names(text) == ["Anna Kalna", "Jānis Ozols", "Līga Liepa"]


def test_namesakes_and_crowds_are_refused():
    with pytest.raises(FileError, match="Line 3: anna is already on line 1"):
        read_names("Anna\nJānis\nanna")
    assert len(read_names("\n".join(f"P{n}" for n in range(1000)))) == 1000
    with pytest.raises(FileError, match="at most 1,000"):
        read_names("\n".join(f"P{n}" for n in range(1001)))

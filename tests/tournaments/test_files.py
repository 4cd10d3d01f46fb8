import io
import json
import random
import unicodedata
from contextlib import redirect_stdout

import pytest
from django.core.management import CommandError, call_command
from django.utils import translation

from tests.support.commands import command
from tests.support.servers import ROOT
from tests.tournaments.workbooks import ods, xlsx
from tournaments.files import writing
from tournaments.files.cells import SIZE_LIMIT, FileError
from tournaments.files.names import guess_names, read_names
from tournaments.files.results import guess_results, read_results
from tournaments.files.sources import Source
from tournaments.rules.standings import TableResult

FILES = ROOT / "tests" / "cases" / "files"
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
WIDE_HEADER = "Nr.,Spēlētājs,1. kārta: galds,1. kārta: lielie punkti,1. kārta: punkti,Punkti\n"
WIDE = WIDE_HEADER + "".join(
    f"{number},{name},{table},6,{points},{points}\n"
    for number, (_round, table, name, points) in enumerate(r.split(",") for r in CLEAN.split()[1:])
)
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
    "excel": xlsx(LATVIAN),
    "excel, with a cover and a title": xlsx("Kauss", "\nKauss\n\n," + LATVIAN.replace("\n", "\n,")),
    "libreoffice": ods(LATVIAN),
    "protocol": WIDE,
    "protocol with two rows of headings": xlsx(
        WIDE.replace(WIDE_HEADER, "Nr.,Vārds,1. kārta,,,Kopā\n,,Galds,Lielie,Punkti,Punkti\n")
    ),
    "a protocol's row of sums": WIDE + ",Kopā,10,42,0,0\n",
    "a row of sums": LATVIAN + "Kopā,,,0\n",
    "other order": "".join(",".join(row.split(",")[::-1]) + "\n" for row in CLEAN.split()),
}


def grid_of(content, encoding=""):
    data = content.encode() if isinstance(content, str) else content
    return Source.of(io.BytesIO(data)).grids(encoding)[0]


def results_of(content):
    return read_results(guess_results(grid_of(content)))


def names_of(content):
    return [listed.person.name for listed in read_names(guess_names(grid_of(content)))]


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
        text = HEADER + "1,1,Anna,6\n" * rng.randrange(99) + f"A{letter}s"
        assert grid_of(text.encode(encoding)).rows[-1].cells == [f"A{letter}s"]
        # One short word can be either code page's, and then the desk asks.
        alone = guess_names(grid_of(f"{letter}ris".encode(encoding)))
        assert alone.is_plain == (encoding != "cp1257")
        chosen = grid_of(f"{letter}ris".encode(encoding), encoding * (not alone.is_plain))
        assert chosen.rows[0].cells == [f"{letter}ris"]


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
        (CLEAN.replace("Žanis", "a" + "\u0301" * 30_000 + "\u0316" * 30_000), "at most 60"),
        (WIDE.replace(",1. kārta: galds", ",Tel."), "No column has the table's number"),
        (WIDE.replace("Anna,1,", "Anna,,"), "Line 2: Table no. must be|Line 2: Table must be"),
        (xlsx(CLEAN, CLEAN), "Several sheets have results: Sheet1, Sheet2"),
        (xlsx(CLEAN)[:2000], "neither text nor a spreadsheet"),
        (xlsx(CLEAN, far_cell=(1_000_000, 16_000)), "too many rows or columns"),
        (xlsx(CLEAN, far_cell=(5000, 200)), "too many rows or columns"),
        (xlsx(CLEAN + ("x" * 30_000 + "\n") * 100), "too many rows or columns"),
        (ods(CLEAN, repeated=1_000_000), "too many rows or columns"),
        (CLEAN.removeprefix(HEADER), "No header"),
        ("", "No header"),
        (HEADER, "no results"),
        (b"PK\x03\x04\x00\x00\x81\xff", "neither text nor a spreadsheet"),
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
    lines = {line.player: line.points for line in results_of(CLEAN + again).standings()}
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
    results = results_of(text)
    assert list(results.people) == names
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
    assert names_of(text) == ["Anna Kalna", "Jānis Ozols", "Līga Liepa"]


def test_a_crowd_is_refused():
    assert len(names_of("\n".join(f"P{n}" for n in range(1000)))) == 1000
    with pytest.raises(FileError, match="at most 1,000"):
        names_of("\n".join(f"P{n}" for n in range(1001)))


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        (
            "results-with-surnames.csv",
            {"Velta Āboliņa": 8, "Juris Liepa": 6, "Ņina Šķēle": 6, "Juris Žagars": 4},
        ),
        ("results-other-headings.csv", {"Velta Āboliņa": 6, "Ģirts Žagars": 4, "Ņina Šķēle": 2}),
    ],
)
def test_results_under_an_organisers_own_headings(standings, name, expected):
    lines = json.loads(standings((FILES / name).read_bytes(), "--json"))["standings"]
    assert {line["player"]: line["big_points"] for line in lines} == expected


def test_russian_names_from_an_old_windows(standings):
    text = HEADER + "1,1,Иван,2\n1,1,Елена,-1\n1,1,Пётр,-1"
    assert "Елена" in standings(text.encode("cp1251"), "--encoding", "cp1251")
    assert "Елена" in standings(text.replace(HEADER, "Тур,Стол,Игрок,Очки\n").encode("cp1251"))


def test_nicks_with_numbers_come_back_from_an_online_tournaments_file():
    nicks = ["007", "1.Anna", "anna20000011", "20000011", "total"]
    text = writing.results_csv([(1, TableResult(1, nicks, [2, 1, 0, -1, -2]))])
    assert list(results_of(text).people) == nicks


def test_two_people_may_share_a_name():
    long = (
        "round,table,player,points,town\n1,1,Jānis,3,Ogre\n1,1,Jānis,-1,Cēsis\n1,1,Anna,-2,Ogre\n"
    )
    again = "2,1,Jānis,3,Cesis\n2,1,Jānis,-1,Ogre\n2,1,Anna,-2,"
    lines = {line.player: line.points for line in results_of(long + again).standings()}
    assert lines == {"Jānis (Ogre)": 2, "Jānis (Cēsis)": 2, "Anna": -4}
    wide = (
        "Vārds;Galds;Punkti;Galds;Punkti\nJānis;1;3;1;x\nJānis;1;-1;1;1\nAnna;1;-2;1;2\nIlze;;;1;-3"
    )
    lines = {line.player: line.big_points for line in results_of(wide).standings()}
    assert lines == {"Jānis": 6, "Jānis (2)": 8, "Anna": 8, "Ilze": 2}


def test_the_command_adds_teams_and_seats_by_fives(standings):
    teams = {"Anna": "Ogre", "Jānis": "OGRE", "Žanis": "Cēsis", "Ģirts": "Cēsis", "Līga": ""}
    rows = (f"{row},{teams.get(row.split(',')[2], 'Talsi')}\n" for row in CLEAN.split()[1:])
    text = HEADER.replace("\n", ",Komanda\n") + "".join(rows)
    assert json.loads(standings(text, "--json"))["teams"] == [
        {"place": 1, "team": "Cēsis", "big_points": 10, "points": 7},
        {"place": 2, "team": "Ogre", "big_points": 6, "points": 0},
        {"place": 3, "team": "Talsi", "big_points": 6, "points": -4},
    ]
    apart = json.loads(standings(text, "--json", "--teams-apart"))["next_round"]
    assert not any({"Žanis", "Ģirts"} <= set(table) for table in apart)
    with pytest.raises(CommandError, match="Line 9: Anna is already in the team Ogre"):
        standings(text + "2,1,Anna,0,Talsi\n2,1,Līga,0\n2,1,Žanis,0")
    nine = CLEAN + "2,1,Anna,0\n2,1,Ilze,0\n2,1,Dace,0"
    seated = json.loads(standings(nine, "--json", "--leftover", "fives"))["next_round"]
    assert list(map(len, seated)) == [4, 5]


@pytest.mark.parametrize(
    "pasted",
    [
        "```\nAnna Ozola\nJānis Egle\n```",
        "```text\r\nAnna Ozola\r\nJānis Egle\r\n``` \r\n",
        "  ~~~csv\nVārds;Pilsēta\nAnna Ozola;Ogre\nJānis Egle;Cēsis\n  ~~~\n",
        "```Anna Ozola\nJānis Egle```",
    ],
)
def test_a_code_fence_around_a_list_is_nobody(pasted):
    assert names_of(pasted) == ["Anna Ozola", "Jānis Egle"]

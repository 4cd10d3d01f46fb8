"""A real hall's day in browsers: the desk, a helper, paper, and phones that lose their signal."""

import os
import random
import re
import subprocess
from collections import defaultdict
from itertools import product
from pathlib import Path

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from tests.browser.test_tournaments import DOUBLE_TAP_MS, PHONE, create, visit, write
from tests.clubs import steps as club_steps
from tests.support.audits import assert_accessible
from tests.support.programs import require
from tests.support.servers import eventually
from tests.support.tables import logged_in, make_user, outside_playwright
from tests.tournaments import steps
from tests.tournaments.steps import NAMES, by_the_book, fresh, seated_names, url
from tests.tournaments.workbooks import xlsx
from tournaments.models import Sheet, Tournament

SURNAMES = {
    ("Jānis", "Pēteris", "Ģirts", "Voldemārs", "Uldis"): "Bērziņš Ozols Kļaviņš Žagars Liepiņš",
    ("Velta", "Anna", "Skaidrīte", "Ņina"): "Āboliņa Kalna Šķēle Vītola Krūmiņa-Priedīte",
}
PEOPLE = [pair for first, surnames in SURNAMES.items() for pair in product(first, surnames.split())]
TOWNS = ["Ogre", "Ikšķile", "Lielvārde", "Ķegums", "Suntaži"]
TEAMS = ["Dūži", "Kalpi", "Kreiča dāmas", "Lielais", "Pules", "Jaņi"]
ENTRY_SHEET = "Rudens kauss 2026\nNr.,Vārds,Uzvārds,Pilsēta,Komanda,Grupa,Zvanīt\n" + "".join(
    f"{at + 1},{first},{last},{TOWNS[at % 5]},{TEAMS[at % 6] * (at < 24)},"
    f"{'Dāmas' if at >= 25 else 'Seniori' * (at % 3 == 0)},2000{at:04}\n"
    for at, (first, last) in enumerate(PEOPLE)
)
# A phone's three deals at a table of four, and what they come to.
DEALS = [(1, "lielais", "won jani"), (0, "zole", "won plain"), (3, "lielais", "lost plain")]
SHEET_TOTALS = [15, 3, -5, -13]
PATIENT = 20_000


def picture(page, name):
    if folder := os.environ.get("TEST_SCREENSHOTS"):
        page.screenshot(path=Path(folder) / f"hall-{name}.png", caret="initial")


@pytest.fixture
def printed(tmp_path):
    """The text of each page of the PDF. With TEST_SCREENSHOTS=FOLDER, the file is kept there."""
    require("pdftotext", package="poppler-utils")

    def printed(page, address, name):
        visit(page, address, name)
        file = Path(os.environ.get("TEST_SCREENSHOTS", tmp_path)) / f"{name}.pdf"
        page.pdf(path=file, prefer_css_page_size=True)
        text = subprocess.check_output(["pdftotext", "-layout", file, "-"], text=True)
        return text.split("\f")[:-1]

    return printed


def paper_totals(rng, size):
    points = [rng.randint(-40, 40) for _ in range(size - 1)]
    return [*points, -sum(points)]


def type_table(page, points):
    for own in points:
        page.keyboard.type(str(own))
        page.keyboard.press("Enter")


def go_to_table(page, number):
    page.keyboard.press("Escape")
    page.keyboard.type(str(number))
    page.keyboard.press("Enter")


def open_sheet(phone, address):
    phone.goto(address)
    eventually(
        lambda: phone.evaluate("caches.match(location.href, {ignoreVary: true}).then(Boolean)")
    )
    phone.evaluate("navigator.serviceWorker.ready.then(() => {})")


def keep_with_no_signal(phone, names):
    phone.context.set_offline(True)
    for at, (seat, contract, ending) in enumerate(DEALS):
        expect(phone.locator("#dealer")).to_have_text(names[at])
        write(phone, names[seat], contract, ending)
        expect(phone.locator("#waiting li")).to_have_count(at + 1)
        if at == 1:
            phone.reload()
            picture(phone, "no-signal")
    expect(phone.locator("#sheet-over-unsent")).to_be_visible()


def keep_with_a_lost_answer(phone, names):
    def lose(route):
        if route.request.method != "POST" or lost:
            return route.fallback()
        lost.append(route.fetch().status)
        return route.abort()

    lost = []
    phone.route("**/sheet/*/", lose)
    for seat, contract, ending in DEALS:
        write(phone, names[seat], contract, ending)
    expect(phone.locator("#sheet-over")).to_be_visible(timeout=PATIENT)
    phone.unroute("**/sheet/*/")
    assert lost == [200]


def recount(tables):
    """From the test's own notes, with none of the tournament's code."""
    merits = defaultdict(lambda: (0, 0))
    for table in tables:
        for name, own in table.items():
            big, small = merits[name]
            merits[name] = big + by_the_book(own, [*table.values()], len(table)), small + own
    return {
        name: (1 + sum(other > own for other in merits.values()), *own)
        for name, own in merits.items()
    }


def test_forty_five_play_five_rounds(new_page, printed):
    desk, helper = new_page(make_user("Rīkotāja")), new_page(make_user("Palīgs"))
    phones = [new_page(None, *PHONE), new_page(None, *PHONE, service_workers="block")]
    screen, rng, notes = new_page(None, 1920, 1080), random.Random(1), []
    visit(desk, reverse("tournaments:new_real"), "new real")
    desk.locator("[name=teams_apart]").check()
    create(desk, name="Ogres novada rudens kauss", venue="Ogres kultūras nams", rounds=5, deals=3)
    file = {"name": "saraksts.xlsx", "mimeType": "application/zip", "buffer": xlsx(ENTRY_SHEET)}
    desk.locator("[name=names_file]").set_input_files(file)
    desk.locator("#admit").click()
    expect(desk.locator(".read-people li")).to_have_count(45)
    for role, shown in (("", 0), ("town", 1)):
        desk.locator("#role-4").select_option(role)
        expect(desk.locator(".read-people", has_text="Ikšķile")).to_have_count(shown)
    assert_accessible(desk, "tournament review")
    desk.locator("#store").click()
    desk.locator("#settings").click()
    desk.locator("[name=nick]").fill("Palīgs")
    desk.locator("#add-helper").click()
    expect(desk.locator("#helpers li")).to_have_count(1)
    assert_accessible(desk, "tournament settings")
    tournament = Tournament.objects.get(online=False)
    screen.goto(url("screen", tournament))

    for number in range(1, 6):
        desk.goto(url("desk", tournament))
        desk.locator("#start-round").click()
        expect(desk.locator("#start-clock")).to_be_visible()
        drawn = seated_names(tournament, number)
        if number == 2:
            desk.locator(".desk-card a", has_text=drawn[2][0]).click()
            assert_accessible(desk, "tournament entrant")
            desk.locator("#swap-with").select_option(label=f"{drawn[5][1]} · 6. galds")
            desk.locator("#swap").click()
            drawn[2][0], drawn[5][1] = drawn[5][1], drawn[2][0]
        links = desk.get_by_role("link", name="Rakstīt tabulā")
        open_sheet(phones[0], links.nth(0).get_attribute("href"))
        phones[1].goto(links.nth(1).get_attribute("href"))
        if number == 1:
            check_the_seating_on_paper_and_wall(desk, screen, printed, tournament, drawn)
        desk.locator("#start-clock").click()
        keep_with_no_signal(phones[0], drawn[0])
        keep_with_a_lost_answer(phones[1], drawn[1])

        totals = [SHEET_TOTALS] * 2 + [paper_totals(rng, len(names)) for names in drawn[2:]]
        if number == 1:
            totals[3], no_show = [20, "x", -8, -12], drawn[3][1]
        desk.locator("#type-totals").click()
        helper.goto(url("grid", tournament, number))
        for page, first in ((desk, 3), (helper, 8)):
            expect(page.locator("#grid input:focus")).to_have_count(1)
            go_to_table(page, first)
        for at in range(2, 7):
            type_table(desk, totals[at])
            type_table(helper, totals[at + 5] if at + 5 < len(totals) else [])
        phones[0].context.set_offline(False)
        for page in (desk, helper):
            page.locator("h1").click()
            saved = page.locator("[data-state=saved]")
            expect(saved).to_have_count(len(drawn), timeout=PATIENT)
        expect(phones[0].locator("#sheet-totals b")).to_have_text(["+15", "+3", "−5", "−13"])
        for names, points in zip(drawn, totals, strict=True):
            notes.append({n: own for n, own in zip(names, points, strict=True) if own != "x"})

    assert_accessible(desk, "tournament grid")
    desk.locator("#to-desk").click()
    desk.locator("#finish").click()
    expect(desk.locator("#log")).to_contain_text("Palīgs")
    assert_accessible(desk, "tournament desk")
    standings = steps.stored_standings(tournament)
    assert standings == recount(notes) | {no_show: (45, 0, 0)}
    assert [len(sheet.entries) for sheet in Sheet.objects.exclude(entries=[])] == [3] * 10
    expect(screen.locator("#podium")).to_contain_text(next(iter(standings)))
    turn_to(screen, "#podium")
    picture(screen, "podium")
    turn_to(screen, "[data-kind=standings]")
    assert_legible(screen, list(standings), "standings")
    assert_accessible(screen, "tournament screen")
    visit(phones[1], url("page", tournament), "finished in a hall")
    expect(phones[1].locator("#report-text")).to_have_value(re.compile("44 spēlētāji"))
    visit(phones[1], url("table", tournament, 1, 1), "finished sheet")
    first_page, *others = printed(desk, url("standings", tournament), "standings")
    assert all(name in first_page for name in standings)
    assert "Kreiča dāmas" in first_page + "".join(others)


def turn_to(screen, selector):
    slide = screen.locator(selector)
    eventually(lambda: slide.is_visible() or screen.keyboard.press("ArrowRight"))


def assert_legible(screen, names, kind):
    """All on one screen, none cut short, and most in letters of over 3% of its height."""
    cells = screen.locator(f"[data-kind={kind}] th span")
    expect(cells).to_have_count(len(names), timeout=PATIENT)
    picture(screen, kind)
    assert sorted(cells.all_inner_texts()) == sorted(names)
    boxes = cells.evaluate_all(
        """(all) => all.map((one) => [
          parseFloat(getComputedStyle(one).fontSize) / innerHeight,
          one.getBoundingClientRect().bottom <= innerHeight && one.scrollWidth <= one.clientWidth,
        ])"""
    )
    assert all(fits for _size, fits in boxes)
    assert sorted(size for size, _fits in boxes)[len(boxes) // 5] > 0.03


def check_the_seating_on_paper_and_wall(desk, screen, printed, tournament, drawn):
    assert_legible(screen, [name for names in drawn for name in names], "seats")
    assert_accessible(desk, "tournament desk in play")
    sheets = printed(desk, url("score_sheets", tournament), "score-sheets")
    for page, names in zip(sheets, drawn, strict=True):
        assert all(name.split()[0] in page for name in names)
    [listed] = printed(desk, url("find_table", tournament, 1), "find-your-table")
    for number, names in enumerate(drawn, 1):
        assert all(re.search(rf"{name} +{number}\b", listed) for name in names)
    assert "12. galds" in printed(desk, url("cards", tournament), "cards")[-1]
    assert len(printed(desk, url("round", tournament, 1), "round")) == 1
    desk.goto(url("desk", tournament))


@outside_playwright
def prepared(organiser, names, results="", **terms):
    tournament = steps.held(desk := logged_in(organiser), names, **terms)
    if results:
        steps.send(desk, tournament, results)
    steps.desk_step(desk, tournament, "start")
    return tournament


def test_twenty_rounds_and_forty_eight_deals_fit_the_paper(new_page, printed):
    names, rng, rows = [" ".join(pair) for pair in PEOPLE[:44]], random.Random(1), []
    for number, table in product(range(1, 21), range(11)):
        seats = zip(names[4 * table :], paper_totals(rng, 4), strict=False)
        rows += (f"{number},{table + 1},{name},{3 * own}\n" for name, own in seats)
    results = "round,table,player,points\n" + "".join(rows)
    tournament = prepared(organiser := make_user("Rīkotāja"), [], results, deals=48)
    desk = new_page(organiser)
    pages = printed(desk, url("standings", tournament), "twenty-rounds")
    for page, last in zip(pages, (7, 14, 21), strict=True):
        assert f"{last}. kārta" in page
        assert all(name in page for name in names)
    assert len(printed(desk, url("score_sheets", tournament), "long-sheets")) == 11


@outside_playwright
def season_of(names, stages):
    desk, rng = logged_in(make_user("Rīkotāja")), random.Random(1)
    season = club_steps.found(desk).seasons.create(name="Ogres novada kauss", best=stages - 2)
    for stage in range(stages):
        event = club_steps.planned(desk, season.club, days=stage + 1, season=season.pk)
        points = [own for _table in names[::4] for own in paper_totals(rng, 4)]
        rows = (f"1,{at // 4 + 1},{name},{points[at]},Lielvārde\n" for at, name in enumerate(names))
        steps.send(desk, event, "round,table,player,points,town\n" + "".join(rows))
        steps.desk_step(desk, event, "finish")
    return season


def test_a_season_of_twelve_stages_fits_one_page(new_page, printed):
    names = [" ".join(pair) for pair in PEOPLE] + ["Zane Egle", "Ivars Kalns", "Māris Krūms"]
    [page] = printed(new_page(None), season_of(names, 12).get_absolute_url(), "season")
    assert "Izspēlētie posmi: 12." in page
    assert all(name in page for name in names)


def test_the_projector_turns_its_pages_by_itself(new_page):
    names = [f"{first} {last} {number}" for first, last in PEOPLE[:34] for number in "ABC"]
    screen = new_page(None, 1024, 768)
    screen.clock.install()
    screen.goto(url("screen", prepared(make_user("Rīkotāja"), names)))
    for number in (1, 2, 1):
        expect(screen.locator(".slide:visible h2")).to_contain_text(f"{number} / 2")
        expect(screen.locator(".slide:visible tr").last).to_be_in_viewport(ratio=1)
        picture(screen, "crowd")
        screen.clock.fast_forward(12_000)


def test_the_grid_checks_sums_waits_for_a_signal_and_asks_before_replacing(new_page):
    tournament = prepared(organiser := make_user("Rīkotāja"), NAMES[:11])
    one, other = new_page(organiser), new_page(organiser)
    for page in (one, other):
        page.goto(url("grid", tournament, 1))
        expect(page.locator("#table-1 [name=seat0]")).to_be_focused()
    type_table(one, [9, 2, -3, -7])
    expect(one.locator("#table-1 output")).to_have_text("Summa: +1")
    one.context.set_offline(True)
    for key in ("8", "Tab", "2", *["Enter"] * 4):
        one.keyboard.press(key)
    expect(one.locator("#table-1")).to_have_attribute("data-state", "unsent")
    type_table(one, [1, 1, 1, -3])
    one.context.set_offline(False)
    expect(one.locator("[data-state=saved]")).to_have_count(2, timeout=PATIENT)
    table = tournament.tables.first()
    assert (table.points, table.zoles) == ([8, 2, -3, -7], [2, 0, 0, 0])

    type_table(other, [5, 5, -5, -5])
    expect(other.locator("#table-1 .notice")).to_contain_text("8 (2), 2, -3, -7")
    assert_accessible(other, "tournament grid with a rival")
    go_to_table(other, 1)
    other.keyboard.type("\n\n\n\n")
    assert fresh(table).points == [8, 2, -3, -7]
    other.locator("[data-overwrites]").click()
    eventually(lambda: fresh(table).points == [5, 5, -5, -5])
    expect(one.locator("#table-1 [name=seat0]")).to_have_value("5", timeout=PATIENT)
    one.once("dialog", lambda dialog: dialog.accept())
    one.locator("#table-2 [name=use_sheet]").click()
    expect(one.locator("#table-2")).to_have_attribute("data-state", "open")

    one.goto(url("entrant", tournament, table.players[0]))
    one.locator("#no-show").click()
    expect(one.locator("#confirm")).to_be_visible()
    assert_accessible(one, "tournament confirm seats")


def test_a_keeper_with_no_signal_is_asked_about_what_another_phone_wrote(new_page):
    tournament = prepared(make_user("Rīkotāja"), NAMES[:3], deals=8)
    sheet, [names] = Sheet.objects.get(), seated_names(tournament, 1)
    keeper, other = new_page(None, *PHONE), new_page(None, *PHONE)
    keeper.on("dialog", lambda dialog: dialog.accept())
    for phone in (keeper, other):
        open_sheet(phone, sheet.get_absolute_url())
    write(keeper, names[2], "lielais", "won plain")
    expect(keeper.locator("#sheet-totals b")).to_have_text(["−1", "−1", "+2"])
    keeper.context.set_offline(True)
    Tournament.objects.filter(pk=tournament.pk).update(name="Only the server knows this")
    keeper.reload()
    expect(keeper.locator(".subpage-head")).to_contain_text("Kluba vakars")
    expect(keeper.locator("#sheet-totals b")).to_have_text(["−1", "−1", "+2"])
    for seat, contract in ((0, "zole"), (1, "lielais"), (2, "zole")):
        write(keeper, names[seat], contract, "won plain")
    keeper.locator("#undo").click()
    expect(keeper.locator("#waiting li")).to_have_count(2)
    assert_accessible(keeper, "tournament sheet with no signal")
    expect(other.locator("#sheet-lines tbody")).to_have_count(1, timeout=PATIENT)
    write(other, names[0], "zole", "won plain")
    expect(other.locator("#sheet-lines tbody")).to_have_count(2)

    keeper.context.set_offline(False)
    expect(keeper.locator("#question")).to_contain_text(f"{names[0]}: zole", timeout=PATIENT)
    assert_accessible(keeper, "tournament sheet asks")
    keeper.locator("#drop-tap").click()
    expect(keeper.locator("#question")).to_contain_text(f"{names[1]}: lielais", timeout=PATIENT)
    keeper.wait_for_timeout(DOUBLE_TAP_MS)
    keeper.locator("#write-tap").click()
    expect(keeper.locator("#sheet-totals b")).to_have_text(["+8", "−4", "−4"], timeout=PATIENT)
    expect(keeper.locator("#waiting")).to_be_hidden()

    Sheet.objects.all().delete()
    expect(other.locator("#sheet-gone")).to_be_visible(timeout=PATIENT)
    assert other.reload().status == 404
    assert_accessible(other, "tournament sheet gone")
    other.goto(reverse("tournaments:page", args=["NOBODYCAME"]))
    assert_accessible(other, "tournament gone")


def test_a_refused_import_is_in_view_and_survives_a_change_of_language(new_page):
    tournament = prepared(organiser := make_user("Rīkotāja"), ["Jānis Ozols", "Anna", "Līga"])
    desk = new_page(organiser, *PHONE)
    for points, shown in ((3, "[data-refusal]"), (2, "#questions")):
        text = f"Kārta;Galds;Vārds;Punkti\n1;1;J. Ozols;{points}\n1;1;Anna;-1\n1;1;Līga;-1"
        desk.goto(url("desk", tournament))
        file = {"name": "r.csv", "mimeType": "text/csv", "buffer": text.encode()}
        desk.locator("[name=results]").set_input_files(file)
        desk.locator("#import").click()
        expect(desk.locator(shown)).to_be_in_viewport()
        assert_accessible(desk, f"tournament import {points}")
    desk.locator("[name=language][value=en]").evaluate("button => button.click()")
    expect(desk.locator("h1")).to_have_text("Import results")

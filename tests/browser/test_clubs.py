"""A club's season in browsers, and each of its pages checked with axe on the way."""

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from accounts.models import User
from clubs.models import Club, Event
from tests.clubs.steps import in_days, url
from tests.moderation.steps import make_moderator
from tests.support.audits import assert_accessible
from tests.support.pages import button
from tests.support.tables import PASSWORD, make_user, outside_playwright

PHONE = 390, 844
FIRST_STAGE = """Kārta;Galds;Spēlētājs;Punkti;Pilsēta;Komanda;Kategorija
1;1;Anna Ozola;12;Ogre;Dūži;Dāmas
1;1;Jānis Bērziņš;4;Ogre;Dūži;Seniori
1;1;Līga Kalniņa-Liepiņa;-6;Lielvārde;Kalpi;Dāmas
1;1;Pēteris Egle;-10;Ķegums;Kalpi;Seniori
"""


@pytest.fixture
@outside_playwright
def people(transactional_db):
    return [*map(make_user, ("Dibinātāja", "Otrais", "Dūzis")), make_moderator()]


@pytest.fixture
def phone(new_page):
    def phone(user=None, **options):
        page = new_page(user, *PHONE, **options)
        page.on("dialog", lambda dialog: dialog.accept())
        return page

    return phone


def look(page, name):
    page.wait_for_load_state()
    assert_accessible(page, f"club {name}")


def fill(page, **fields):
    for name, value in fields.items():
        page.locator(f"main [name={name}]").fill(str(value))


def press(page, target):
    with page.expect_navigation():
        (page.locator(target) if isinstance(target, str) else target).click()


def type_totals(page, **points):
    """At the desk of a stage with one table. The points go by first names."""
    press(page, "#type-totals")
    for row in page.locator(".grid-card tbody tr").all():
        field = row.locator("input").first
        field.fill(str(points[row.locator("th").inner_text().split()[0]]))
    field.press("Enter")
    expect(page.locator(".grid-card")).to_have_attribute("data-state", "saved")
    press(page, ".subpage-head a")


def play(page, **points):
    press(page, "#start-round")
    type_totals(page, **points)
    press(page, "#finish")


def table_at(page, season):
    page.goto(season)
    rows = page.locator(".season-table tbody tr").all()
    return [(row.get_attribute("data-player"), row.locator(".sum").inner_text()) for row in rows]


def test_a_season_of_three_stages_outlives_its_founder(people, phone):
    founder, second, player = map(phone, people[:3])
    visitor = phone(language="ru")

    founder.goto(reverse("clubs:index"))
    press(founder, "#new-club")
    fill(founder, name="Ogres zolmaņi", town="Ogre", description="Tiekamies tautas namā.")
    founder.get_by_label("Pēc lūguma").check()
    look(founder, "new")
    press(founder, "#create")
    club = Club.objects.get()

    # A second organiser.
    second.goto(club.get_absolute_url())
    press(second, "#join")
    founder.goto(url("members", club))
    look(founder, "members")
    press(founder, button(founder, "Pieņemt"))
    press(founder, button(founder, "Iecelt par rīkotāju"))

    # The season moves here after its first stage.
    founder.goto(club.get_absolute_url())
    press(founder, "#new-season")
    fill(founder, name="Ziemas kauss", best=2)
    look(founder, "new season")
    press(founder, "#create")
    season = founder.url
    press(founder, "#earlier-stage")
    fill(founder, starts_at=in_days(-20))
    look(founder, "earlier stage")
    press(founder, "#import")
    file = {"name": "1.csv", "mimeType": "text/csv", "buffer": FIRST_STAGE.encode()}
    founder.locator("[name=results]").set_input_files(file)
    press(founder, "main form button")
    press(founder, "#finish")
    first_desk = founder.url

    # The second stage is one tap. Jānis is unticked by mistake, and signs up misspelt.
    second.goto(season)
    press(second, "#next-stage")
    fill(second, venue="Ogres tautas nams", places=48)
    look(second, "event")
    press(second, "#save")
    look(second, "desk")
    visitor.goto(reverse("clubs:calendar"))
    look(visitor, "calendar")
    press(visitor, visitor.get_by_role("link", name="Ziemas kauss, 2. posms"))
    fill(visitor, name="Janis Berzins")
    press(visitor, "#sign-me-up")
    look(visitor, "signed up")
    fill(visitor, name="Janis Berzins ")
    press(visitor, "#sign-me-up")
    expect(visitor.locator("form .notice.error")).to_be_visible()
    look(visitor, "sign-up refused")
    press(second, "#door")
    look(second, "door")
    second.locator("#find-name").fill("berzi")
    expect(second.locator(".ticks li:visible")).to_have_count(1)
    second.locator(".ticks li:visible input").uncheck()
    expect(second.locator("#ticked")).to_have_text("3")
    second.locator("#sign-ups select").select_option("0")
    press(second, button(second, "Ir klāt"))
    press(second, "#save")
    play(second, Janis=9, Līga=1, Anna=-4, Pēteris=-6)
    assert len(table_at(visitor, season)) == 5

    # The pair of names is merged.
    second.goto(url("roster", club))
    player.goto(url("own_name", club))
    look(player, "own name")
    player.locator("#claim_entry").select_option(label="Anna Ozola")
    press(player, "#claim")
    second.reload()
    look(second, "roster")
    press(second, button(second.locator("#doubles"), "Jānis Bērziņš (Ogre)"))
    look(second, "entry")
    second.goto(url("roster", club))
    press(second, button(second, "Jā, tā ir"))
    assert table_at(visitor, season)[:2] == [("Jānis Bērziņš", "10"), ("Anna Ozola", "8")]

    # The first stage is corrected, and its founder leaves.
    founder.goto(first_desk)
    type_totals(founder, Anna=12, Pēteris=4, Līga=-6, Jānis=-10)
    assert table_at(visitor, season)[:2] == [("Anna Ozola", "8"), ("Jānis Bērziņš", "6")]
    founder.goto(reverse("account_delete"))
    expect(founder.locator("#clubs-left-behind")).to_contain_text("Otrais")
    founder.locator("main [type=password]").fill(PASSWORD)
    press(founder, "main form button")
    assert not User.objects.get(pk=people[0].pk).is_active

    # The third stage has a newcomer at the door.
    second.goto(season)
    press(second, "#next-stage")
    press(second, "#save")
    press(second, "#door")
    fill(second, name="Māris Krūms", town="Ikšķile")
    second.locator("main [name=town]").press("Enter")
    expect(second.locator("#ticked")).to_have_text("5")
    press(second, "#save")
    play(second, Anna=20, Māris=5, Jānis=0, Līga=-10, Pēteris=-15)
    second.goto(season)
    press(second, "#finish")
    look(second, "season, organiser")
    assert table_at(visitor, season) == [
        ("Anna Ozola", "12"),
        ("Jānis Bērziņš", "8"),
        ("Līga Kalniņa-Liepiņa", "6"),
        ("Māris Krūms", "4"),
        ("Pēteris Egle", "4"),
    ]
    expect(visitor.locator("tr[data-player='Anna Ozola'] del")).to_have_text(["2"])
    press(visitor, visitor.locator(".switch a").last)
    expect(visitor.locator(".season-table tbody tr")).to_have_count(2)
    look(visitor, "season, teams")
    with visitor.expect_download() as download:
        visitor.locator("#workbook").click()
    assert download.value.suggested_filename == "ziemas-kauss.xlsx"
    visitor.goto(reverse("ratings:profile", args=["Dūzis"]))
    expect(visitor.locator("#trophies .seasons li")).to_have_count(3)
    expect(visitor.locator("#trophies .shelf:not(.seasons) li")).to_have_count(3)
    expect(visitor.locator("#real-results .medal")).to_have_text(["1.", "3.", "1."])
    look(visitor, "profile")
    second.goto(club.get_absolute_url())
    second.locator("[name=text]").fill("Paldies visiem!\nTiekamies rudenī.")
    press(second, "#announce")
    expect(second.locator("#trophies li").first).to_contain_text("Anna Ozola")
    look(second, "page")
    assert Event.objects.count() == 3


def test_a_clubs_other_pages(people, phone):
    club = Club.objects.create(name="Garākais iespējamais zolmaņu kluba nosaukums", town="Ogre")
    club.memberships.create(user=people[0], role="owner")
    season = club.seasons.create(name="Vasara")
    # Russian has the longest words.
    owner, judge = phone(people[0], language="ru"), phone(people[3], language="ru")
    for page, name, address in (
        (owner, "index", reverse("clubs:index")),
        (owner, "empty page", club.get_absolute_url()),
        *((owner, name, url(name, club)) for name in ("settings", "new_real", "evening")),
        (owner, "new_online", url("new_online", club)),
        (owner, "season settings", url("season_settings", club, season.pk)),
        (judge, "invitation", url("invitation", club, club.invitation_key)),
        (judge, "report", reverse("moderation:report_club", args=[club.code])),
        (judge, "ruling", reverse("admin:clubs_club_change", args=[club.pk])),
    ):
        assert page.goto(address).ok
        look(page, name)

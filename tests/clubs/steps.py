"""What organisers and players do, through the site's own pages."""

from datetime import timedelta

from django.urls import reverse
from django.utils import timezone

from clubs.models import Club, Event
from clubs.roster import lists
from clubs.seasons.showing import ShownSeason
from tests.support.explorer import Page
from tests.support.tables import logged_in, make_user
from tests.tournaments import steps as hall
from tournaments.models import Tournament

TERMS = {"rounds": 1, "deals": 2, "minutes": 30, "rules": "PM", "stakes": "5-6", "pace": "normal"}


def url(name, club, *args):
    return reverse(f"clubs:{name}", args=[club.code, *args])


def post(browser, name, club, /, *args, **fields):
    return browser.post(url(name, club, *args), fields, follow=True)


def resend(browser, address, **changes):
    """The page's form as it was shown, but for these fields. None unticks a box."""
    page = browser.get(address)
    form = next(one for one in Page(address, page.text).forms() if one.action == address)
    shown = page.context["form"]
    fields = form.fields | {one.name: one.value() for one in shown}
    fields |= {k: "" for k in fields if fields[k] is None}
    if "starts_at" in fields:
        fields["starts_at"] = form.fields["starts_at"]
    fields = {k: v for k, v in (fields | changes).items() if v is not None and v is not False}
    return browser.post(address, fields, follow=True)


def in_days(days):
    return f"{timezone.localtime() + timedelta(days=days):%Y-%m-%dT%H:%M}"


def found(desk, **fields):
    usual = {"name": "Ogres zolmaņi", "town": "Ogre", "joining": "free", "listed": "on"}
    desk.post(reverse("clubs:new"), usual | fields)
    return Club.objects.latest("pk")


def joined(club, nick, role="member"):
    user = make_user(nick)
    club.memberships.create(user=user, role=role)
    return user, logged_in(user)


def planned(desk, club, online=False, days=7, **fields):
    usual = {"name": "Kluba kauss", "starts_at": in_days(days), "takes_sign_ups": "on", **TERMS}
    page = post(desk, "new_online" if online else "new_real", club, **usual | fields)
    assert page.redirect_chain, page.context["form"].errors
    return Event.objects.latest("pk").tournament


def played(desk, season, *rows, days=None, header="player,points"):
    """An imported stage of one table, whose rows are such as "Anna,6"."""
    days = season.stages.count() - 30 if days is None else days
    fields = {"name": "Posms", "starts_at": in_days(days), "import": "", **TERMS}
    post(desk, "earlier_stage", season.club, season.pk, **fields)
    tournament = Event.objects.latest("pk").tournament
    hall.send(desk, tournament, f"round,table,{header}\n" + "".join(f"1,1,{r}\n" for r in rows))
    hall.desk_step(desk, tournament, "finish")
    assert hall.fresh(tournament).stage == "finished"
    return hall.fresh(tournament)


def entry(club, name):
    return club.roster.get(name=name)


def shown(season):
    return ShownSeason(hall.fresh(season), masks=True)


def totals(rows):
    return [(row.line.place, row.name, row.line.total) for row in rows]


def table(season):
    return totals(shown(season).players)


def names(tournament):
    return sorted(tournament.entrants.filter(status="playing").values_list("name", flat=True))


def claimed(desk, club, name, nick):
    browser = logged_in(user := make_user(nick))
    post(browser, "own_name", club, claim="", entry=entry(club, name).pk)
    post(desk, "answer_claim", club, user.claims.get().pk, answer="yes")
    return user, browser


def bell(user):
    return [one.text for one in user.notifications.order_by("pk")]


def fill_a_club(owner, member, asker):
    """With an event to come, and one of each thing that waits for an organiser."""
    club = Club.objects.create(name="Ogres zolmaņi", town="Ogre")
    for user, role in ((owner, "owner"), (member, "member"), (asker, "asking")):
        club.memberships.create(user=user, role=role)
    entries = [club.roster.create(name=name) for name in ("Zane Egle", "Zane Eglē", "Ivars")]
    entries[0].claims.create(user=member)
    start = timezone.now() + timedelta(days=3)
    tournament = Tournament.objects.create(name="Kauss", online=False, starts_at=start)
    event = club.events.create(tournament=tournament, season=club.seasons.create(name="Ziema"))
    event.sign_ups.create(name="Ivars")
    lists.tick(event, [one.pk for one in entries], [], owner)

"""Reports about clubs, and rulings on them."""

from itertools import permutations

import pytest
from django.test import Client
from django.urls import reverse

from clubs.models import Club
from moderation.casework import actions
from moderation.clubs import rulings
from moderation.models import Action, Case
from moderation.terms import Measure
from tests.clubs.steps import TERMS, bell, found, joined, planned, post, resend, url
from tests.moderation.steps import make_moderator
from tests.support.tables import logged_in, make_user
from tests.tournaments import steps as hall
from tournaments.models import Series, Tournament


@pytest.fixture
def desk(db):
    return logged_in(make_user("Rīkotāja"))


@pytest.fixture
def club(desk):
    return found(desk, description="Pērc dimantus!")


@pytest.fixture
def judge(db):
    return make_moderator("Soģis")


def rule(judge, club, measure, **fields):
    address = reverse("admin:clubs_club_change", args=[club.pk])
    form = {"measure": measure, "reason": "Reklāma.", **fields}
    return logged_in(judge).post(address, form, follow=True)


def test_a_report_keeps_the_texts_and_a_ruling_answers_it(desk, club, judge):
    logged_in(make_user("Jānis")).post(
        reverse("moderation:report_club", args=[club.code]), {"text": "Spams"}
    )
    resend(desk, url("settings", club), description="")
    case = Case.objects.get(closed_at=None)
    assert "Pērc dimantus!" in logged_in(judge).get(case.get_absolute_url()).text
    rule(judge, club, "club_name", name="Ogres klubs")
    assert (hall.fresh(club).name, bool(hall.fresh(case).closed_at)) == ("Ogres klubs", True)
    assert ("Reklāma." in desk.get(club.get_absolute_url()).text, len(bell(case.subject))) == (
        True,
        1,
    )
    resend(desk, url("settings", club), name="Atkal"), post(desk, "delete", club)
    assert hall.fresh(club).name == "Ogres klubs"
    undo = reverse("admin:moderation_action_undo", args=[Action.objects.get().pk])
    logged_in(judge).post(undo, {"reason": "Kļūda."})
    assert hall.fresh(club).name == "Ogres zolmaņi"


def test_a_hidden_club_is_seen_only_by_members_and_a_closed_one_stops(desk, club, judge):
    real, online, (_, member) = (
        planned(desk, club),
        planned(desk, club, online=True),
        joined(club, "Biedrs"),
    )
    real.helpers.add(helper := make_user("Palīgs"))
    rule(judge, club, "club_hide"), rule(judge, club, "club_hide", reason="Vēlreiz.")
    assert [one.get(club.get_absolute_url()).status_code for one in (Client(), member)] == [
        404,
        200,
    ]
    for name in ("clubs:index", "clubs:calendar", "clubs:feed", "tournaments:index"):
        assert "Kluba kauss" not in Client().get(reverse(name)).text
    for page in (online.get_absolute_url(), url("own_name", club), "/sitemap.xml"):
        text = Client().get(page).text
        assert club.name not in text
    assert (Action.objects.count(), desk.get(hall.url("desk", real)).status_code) == (1, 200)
    rule(judge, club, "club_close")
    assert {one.get(hall.url("desk", real)).status_code for one in (desk, logged_in(helper))} == {
        404
    }
    assert post(desk, "announce", club, text="Sveiki").status_code == 403
    assert not post(Client(), "sign_up", real, name="Anna").redirect_chain


def test_rulings_undone_in_any_order_leave_the_club_as_it_was(desk, club, judge):
    planned(desk, club, online=True)
    post(desk, "evening", club, **TERMS, name="Vakars", weekday=4, time="19:00")

    def state():
        return (
            list(Club.objects.values()),
            list(Series.objects.order_by("pk").values()),
            Tournament.objects.get(name="Kluba kauss").public,
        )

    before = state()
    made = [
        ("club_name", "Pirmais"),
        ("club_name", "Otrais"),
        ("club_hide", ""),
        ("club_close", ""),
    ]
    for order in list(permutations(range(4)))[::3]:
        log = [rulings.rule(club, Measure(one), "Tāpēc.", judge, name) for one, name in made]
        for at, undone in enumerate(order, 1):
            actions.undo(log[undone], "Kļūda.", actions.as_moderator(judge))
            left, now = set(order[at:]), hall.fresh(club)
            name = "Otrais" if 1 in left else "Pirmais" if 0 in left else club.name
            assert (now.name, now.hidden, now.closed) == (name, 2 in left, 3 in left)
        assert state() == before


def test_a_moderator_does_not_rule_on_their_own_club(club, judge):
    club.memberships.create(user=judge, role="organiser")
    assert rule(judge, club, "club_hide").status_code == 403

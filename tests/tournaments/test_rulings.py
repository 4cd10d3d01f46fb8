"""What a moderator may do to an online tournament."""

import pytest
from django.urls import reverse

from accounts.own_data import collect
from games import tables
from moderation.models import Action
from tests.moderation.steps import make_moderator
from tests.support.tables import logged_in, make_user
from tests.tournaments.steps import (
    announced,
    begun,
    direct,
    fresh,
    in_a_deal,
    play_round,
    play_until,
    stored_standings,
    told,
    url,
)
from tournaments.models import Entrant
from tournaments.online import entries
from tournaments.refusals import RefusedError

pytestmark = pytest.mark.usefixtures("lot", "traveller")


def rule(moderator, tournament, **fields):
    page = reverse("admin:tournaments_tournament_change", args=[tournament.pk])
    return logged_in(moderator).post(page, {"reason": "Sarunāja gājienus.", **fields}, follow=True)


def test_a_moderator_disqualifies_with_a_reason_in_the_log(four, traveller):
    moderator, cheat = make_moderator(), four[0]
    tournament, game = begun(four, traveller, rounds=1)
    play_until(game, four, traveller, in_a_deal)
    assert "errorlist" in rule(moderator, tournament, player=cheat.pk, reason=" ").text
    assert "errorlist" in rule(moderator, tournament).text
    rule(moderator, tournament, player=cheat.pk)
    assert "errorlist" in rule(moderator, tournament, player=cheat.pk).text
    entry = Action.objects.get()
    assert (entry.subject, entry.measure, entry.moderator) == (cheat, "disqualify", moderator)
    assert (tables.table_of(cheat.pk), told("disqualified")) == (None, {"Anna"})
    assert collect(cheat)["moderation"]["rulings"][0]["reason"] == entry.reason
    with pytest.raises(RefusedError):
        entries.enter(tournament, cheat)
    play_round(tournament, four, traveller)
    assert "Anna" not in stored_standings(tournament)
    winner = tournament.entrants.filter(place=1).first()
    rule(moderator, tournament, player=winner.user_id)
    assert fresh(winner).place is None
    assert tournament.entrants.filter(place=1).exists()


def test_a_moderator_calls_it_off_and_the_deal_in_play_is_finished(users, traveller, client):
    moderator = make_moderator()
    tournament, game = begun(users, traveller, deals=12)
    play_until(game, users, traveller, in_a_deal)
    rule(moderator, tournament, call_off="")
    direct()
    play_round(tournament, users, traveller)
    assert (tournament.tables.get().deals_played, len(told("off"))) == (1, 3)
    assert "Sarunāja" in client.get(url("page", tournament)).text
    assert "Sarunāja" in logged_in(moderator).get("/admin/moderation/action/").text
    assert not Entrant.objects.exclude(place=None).exists()


def test_an_entrant_cannot_rule_even_as_a_moderator(users):
    moderator = make_moderator()
    tournament = announced([moderator, *users])
    assert tournament.name in logged_in(moderator).get("/admin/tournaments/tournament/").text
    assert rule(moderator, tournament, player=users[0].pk).status_code == 403
    assert rule(make_user("Cits", is_staff=True), tournament, call_off="").status_code == 403
    assert not Action.objects.exists()

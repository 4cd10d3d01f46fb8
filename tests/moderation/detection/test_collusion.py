from dataclasses import replace
from datetime import timedelta

import pytest
from django.test import Client
from django.urls import reverse

from benchmarks import detector as simulation
from moderation.casework import actions
from moderation.detection import traces
from moderation.detection.collusion import sweep
from moderation.detection.collusion.detector import Link, suspect
from moderation.detection.collusion.gifts import Gift, PlayedDeal
from moderation.models import Case, Trace
from moderation.terms import Measure, Offence
from tests.moderation.steps import CONCEDED, decide, play_session
from tests.support.commands import command
from tests.support.tables import PASSWORD, make_user

EVERY_LINK = {2: frozenset(Link)}


def deals(count, players=(1, 2, 3), scores=(-4, 2, 2), gift=None):
    return [PlayedDeal(n, players, scores, {1: gift} if gift else {}) for n in range(count)]


@pytest.mark.slow
def test_the_simulation_finds_rings_and_spares_honest_players():
    assert simulation.measure(simulation.RINGS, range(1))["early concessions"] == (1, 1)
    assert {hits for hits, _ in simulation.measure(simulation.HONEST, range(1)).values()} == {0}


def test_a_family_whose_weakest_player_keeps_losing_is_no_case():
    family = deals(40) + deals(20, scores=(2, -1, -1))
    assert suspect(1, family, EVERY_LINK, is_new=True) is None


def test_a_flow_beyond_any_skill_is_enough():
    assert suspect(1, deals(30, scores=(-5, 10, -5)), {}, is_new=False).taker == 2


def test_a_shared_browser_lowers_the_bar():
    played = deals(28, scores=(-1, 2, -1)) + deals(2, gift=Gift.HOPELESS_BID)
    assert suspect(1, played, {2: frozenset({Link.NETWORK})}, is_new=False) is None
    assert suspect(1, played, EVERY_LINK, is_new=True).taker == 2


def test_someone_who_gives_to_everyone_favours_nobody():
    def session(*others):
        return deals(16, (1, *others), (0, 0, 0)) + deals(4, (1, *others), gift=Gift.HOPELESS_BID)

    assert suspect(1, session(2, 3), {}, is_new=False)
    assert suspect(1, session(4, 5) + session(6, 7) + session(2, 3), {}, is_new=False) is None


def dump(giver, taker, bystander, **options):
    seats = [taker, bystander]
    seats.insert(CONCEDED.declarer, giver)
    play_session(seats, CONCEDED, 10, **options)


def accomplices_of(user):
    return actions.accomplices(actions.Decision(user.pk, Measure.ANNUL, Offence.COLLUSION, "x"))


def test_a_real_ring_gets_one_case_each_until_there_is_something_new(now, users, desk):
    giver, taker, bystander = users
    dump(giver, taker, bystander)
    dump(giver, taker, make_user("Pēteris"))
    assert len(sweep.run_if_due()) == 1
    assert sweep.run_if_due() == []
    assert "Anna -> Jānis: 80 points" in command("detect_collusion")
    assert {case.subject for case in Case.objects.all()} == {giver, taker}
    assert accomplices_of(taker) == {giver.pk}

    case = Case.objects.get(subject=taker)
    page = desk.get(case.get_absolute_url()).text
    assert page.count('class="dealt-cards"') == sweep.GIFTS_FILED
    assert "Kopīgās partijas: 20" in page
    decide(desk, case, "dismiss")
    command("detect_collusion")
    assert Case.objects.count() == 2
    assert accomplices_of(taker) == set()


def test_unrated_tables_are_left_alone(users):
    for _ in range(2):
        dump(*users, private=True, rated=False)
    assert command("detect_collusion") == "Suspicious pairs: 0\n"


def log_in(client, user, address):
    client.post(reverse("account_logout"))
    form = {"login": user.username, "password": PASSWORD}
    assert client.post(reverse("account_login"), form, REMOTE_ADDR=address).status_code == 302


@pytest.mark.parametrize("addresses", [("192.0.2.7",) * 2, ("2001:db8::1", "2001:db8::2:2")])
def test_browsers_and_networks_are_kept_as_hashes_for_ninety_days(now, users, addresses):
    anna, janis, olga = users
    browser = Client()
    log_in(browser, anna, addresses[0])
    log_in(browser, janis, "198.51.100.1")
    log_in(Client(), olga, addresses[1])
    assert traces.links(anna.pk) == {janis.pk: {Link.BROWSER}, olga.pk: {Link.NETWORK}}
    assert addresses[0][:6] not in str(list(Trace.objects.values()))
    now.shift(timedelta(days=90))
    assert traces.links(anna.pk) == {}
    traces.purge()
    assert not Trace.objects.exists()


def test_at_four_seats_rings_are_found_and_honest_players_spared():
    rings = {"concessions": simulation.RINGS["early concessions"]}
    assert simulation.measure(rings, range(1), seats=4)["concessions"] == (1, 1)
    group, played = simulation.simulate(
        simulation.HONEST["three regulars, always together"], "1", 60, 4
    )
    assert simulation.flagged(group, played) == set()


def test_what_a_dealer_pays_while_sitting_out_is_no_gift():
    paying = [PlayedDeal(n, (1, 2, 3, 4), (-5, 15, -5, -5), {}) for n in range(30)]
    assert suspect(1, paying, {}, is_new=False).flow == 150
    assert suspect(1, [replace(d, sitting_out=(1,)) for d in paying], {}, is_new=False) is None


def test_defending_worse_against_one_declarer_lowers_the_bar():
    def defended(declarer, *costs):
        deal = PlayedDeal(0, (1, 2, 3), (-1, 2, -1), {}, declarer=declarer)
        return [replace(deal, costs={1: cost}) for cost in costs * 7]

    gifts, fed = deals(2, gift=Gift.HOPELESS_BID), defended(2, 8, 20)
    found = suspect(1, gifts + fed + defended(3, 0, 4), {}, is_new=False)
    assert (found.taker, found.costs) == (2, (14, 2))
    assert suspect(1, gifts + fed + defended(3, 6, 20), {}, is_new=False) is None
    assert suspect(1, fed + defended(3, 0, 4), {}, is_new=False) is None

"""Matches and rematches, and the rest of what a table's plan can say."""

import pytest
from django.urls import reverse
from django.utils import timezone

from games import tables, wording
from games.flow.commands import Intent, RefusedError, Request
from games.flow.options import Help, Options, Plan
from games.flow.places import places
from games.flow.state import Stage
from games.models import ChatLine, Incident, Seat, Session
from ratings import ledger
from realtime.models import Presence, Server
from tests.support.cards import case
from tests.support.sockets import play_through
from tests.support.tables import (
    click,
    deal_again,
    logged_in,
    make_user,
    moves_of,
    pinned_deal,
    pinned_deals,
    play,
    play_case,
    run_out,
    seated,
)

# A passed deal, and a lost lielais whose pule is left over.
NAME = "a loss adds a personal pule and leaves the common one"
LENGTH, TOTALS = len(pinned_deals(NAME)), case(NAME)["result"]["totals"]
DEAL = pinned_deal("zole ends with 91")


def all_have_pages_open(users):
    server = Server.objects.create(pk="0" * 32, seen_at=timezone.now())
    Presence.objects.bulk_create(Presence(user=user, server=server) for user in users)


def test_the_last_deal_settles_the_match_and_everyone_keeps_their_seat(users):
    state = tables.load(play_case(users, NAME, match=LENGTH).pk)
    session = Session.objects.get()
    assert (state.stage, state.is_full, session.completed) == (Stage.WAITING, True, True)
    assert [player.points for player in session.participants.all()] == TOTALS
    assert [ledger.rating_of(u.pk).value for u in users] == [1_500_000 + 500 * t for t in TOTALS]
    winners = {user.pk for user, total in zip(users, TOTALS, strict=True) if total == max(TOTALS)}
    assert {line.author_id for line in ChatLine.objects.filter(news="match_won")} == winners
    last = logged_in(users[TOTALS.index(min(TOTALS))])
    assert "3. vieta mačā" in last.get("/lobby/").text
    assert "Dalīta pirmā vieta" in last.get(reverse("ratings:session", args=[session.pk])).text


@pytest.mark.parametrize(
    ("totals", "headline"),
    [
        ((4, -1, -3), "Tu uzvari mačā!"),
        ((-1, 4, -3), "B uzvar mačā"),
        ((2, 2, -4), "Dalīta pirmā vieta"),
        ((0, 0, 0), "Mačs beidzies neizšķirti"),
    ],
)
def test_the_headline_names_who_won(totals, headline):
    assert wording.match_headline("ABC", places(totals, [None] * 3), viewer=0) == headline


def test_a_rematch_starts_when_all_have_asked_and_not_before(users, watch):
    table = seated(users, DEAL, match=1)
    sockets = [watch(table, user) for user in users]
    assert "1 / 1" in sockets[0].text("progress")
    play_through(sockets, moves_of(DEAL))
    assert "Tu uzvari mačā!" in sockets[1].text("summary")
    assert "Jānis uzvar mačā Anna Jānis Ольга Vieta 2 1 2" in sockets[0].text("summary")
    for socket in sockets[:2]:
        assert "Revanšs" in socket.text("panel-actions")
        socket.click("ready")
    sockets[0].sees("panel-actions", "Vēl gaidām: Ольга")
    assert "uzvar mačā" in sockets[0].text("summary")
    assert Session.objects.count() == 1
    sockets[2].click("ready")
    sockets[0].until(lambda: sockets[0].cards("hand"))
    assert (tables.load(table.pk).tally.deals, Session.objects.count()) == (0, 2)


def test_a_click_from_before_the_end_asks_for_no_rematch(users):
    table = seated(users, DEAL, match=2)
    seen = play(table, users, moves_of(DEAL)).seq
    deal_again(table, users, DEAL)
    play(table, users, moves_of(DEAL))
    with pytest.raises(RefusedError, match="stale"):
        tables.act(table.pk, Request(users[0].pk, seen, Intent.READY))


@pytest.mark.parametrize(("private", "seconds"), [(False, 90), (True, 1800)])
def test_whoever_never_asks_is_not_dealt_in_and_frees_the_seat(users, now, private, seconds):
    all_have_pages_open(users)
    table = play_case(users, NAME, match=LENGTH, private=private)
    for user in users[:2]:
        state = click(table, user, "ready")
    assert state.due_at - timezone.now().timestamp() == pytest.approx(seconds)
    state = run_out(table, now)
    assert (state.stage, state.seats[2], Seat.objects.count()) == (Stage.WAITING, None, 2)
    assert not Incident.objects.exists()
    assert "tava vieta" in logged_in(users[2]).get(table.get_absolute_url()).text


def test_a_newcomer_does_not_start_a_match_for_someone_still_reading(users, now):
    newcomer = make_user("Marta")
    all_have_pages_open([*users, newcomer])
    table = play_case(users, NAME, match=LENGTH)
    click(table, users[0], "leave")
    tables.sit_down(table.pk, newcomer)
    for user in (newcomer, users[1]):
        click(table, user, "ready")
    assert run_out(table, now).seats[2] is None
    assert Session.objects.count() == 1


def test_leaving_early_settles_what_was_played_and_the_leaver_comes_last(users, watch):
    table = seated(users, DEAL, match=6)
    play(table, users, moves_of(DEAL))
    click(table, users[1], "leave")
    stayer = watch(table, users[0])
    assert "Mačs pārtraukts (1 / 6)" in stayer.text("summary")
    assert "Vieta 1 3 1" in stayer.text("summary")
    assert "Palikt" in stayer.text("panel-actions")
    assert not Session.objects.get().completed
    assert ledger.rating_of(users[1].pk).value == 1_506_000


@pytest.mark.parametrize("rated", [False, True])
@pytest.mark.parametrize("way", ["leave", "last_deal"])
def test_a_loser_who_goes_during_the_bidding_denies_nobody_a_place(users, now, way, rated):
    table = seated(users, DEAL, match=6, private=True, rated=rated)
    play(table, users, moves_of(DEAL))
    deal_again(table, users, DEAL)
    page = logged_in(users[0]).get(table.get_absolute_url()).text
    assert 'id="last-deal" class="tool" data-open="quit-dialog"' in page
    assert "tu tajā paliksi pēdējā vietā" in page
    state = click(table, users[0], way)
    while state.in_session:
        if state.occupant(state.turn).moves_by_itself:
            state = run_out(table, now)
        else:
            state = click(table, users[state.turn], "move", state.deal.legal_moves()[0])
    assert [user.results.get().place for user in users] == [3, 1, 2]
    assert ChatLine.objects.get(news="match_won").author == users[1]
    session = reverse("ratings:session", args=[Session.objects.get().pk])
    assert "Jānis uzvar mačā" in logged_in(users[2]).get(session).text


def test_calling_the_last_deal_of_a_match_still_completes_it(users, watch):
    table = seated(users, DEAL, match=1)
    click(table, users[1], "last_deal")
    state = play(table, users, moves_of(DEAL))
    assert (state.seats[1], Session.objects.get().completed) == (None, True)
    assert "Tu uzvari mačā!" in watch(table, users[1]).text("summary")
    assert "Revanšs" not in watch(table, users[0]).text("panel-actions")


def test_whoever_quits_the_last_deal_comes_last(users, now):
    table = seated(users, DEAL, match=1)
    play(table, users, moves_of(DEAL)[:-3])
    state = click(table, users[1], "quit")
    while state.turn is not None:
        state = run_out(table, now)
    assert state.tally.totals[1] > 0
    assert "3. vieta mačā" in logged_in(users[1]).get("/lobby/").text
    assert not ChatLine.objects.filter(news="match_won", author=users[1]).exists()


def test_a_reserved_seat_is_kept_for_its_owner(four):
    anna, janis, olga, peteris = four
    table = tables.open_table(janis, Options(plan=Plan(reserved=(anna.pk, None, olga.pk))))
    with pytest.raises(RefusedError, match="reserved"):
        tables.sit_down(table.pk, peteris)
    with pytest.raises(RefusedError, match="reserved"):
        click(table, janis, "add_computers", level="basic")
    for user in (olga, anna):
        tables.sit_down(table.pk, user)
    assert [who.user_id for who in tables.load(table.pk).seats] == [anna.pk, janis.pk, olga.pk]


def test_a_plan_can_forbid_hints_and_its_cards_stay_hidden(users, watch):
    plan = Plan(cards=(DEAL.as_dealt,), help=Help.NONE)
    table = tables.open_table(users[0], Options(DEAL.rules, plan=plan), DEAL.forehand)
    assert "QC" not in repr(tables.load(table.pk).options.public)
    for intent in ("ready", "add_computers"):
        click(table, users[0], intent, level="basic")
    socket = watch(table, users[0])
    assert socket.moves
    assert " hidden" in socket.html("hint")
    socket.send({"type": "hint"})
    socket.sees("socket-notice", "nevar")

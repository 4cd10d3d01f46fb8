"""What entrants, organisers and the server's loop do, through the site's own functions."""

import random
import time
from collections import defaultdict
from datetime import timedelta
from fractions import Fraction

from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from django.utils import timezone

from games import tables
from games.engine import Action, Move, Phase
from games.engine.tally import Tally
from games.flow.state import Stage
from games.models import Session
from notifications.models import Notification
from realtime.models import Presence, Server
from realtime.presence import THIS_SERVER
from tests.support.tables import click, make_user, run_out
from tournaments.models import Sheet, Tournament
from tournaments.online import director, entries
from tournaments.real import results
from tournaments.real.seats import seating_stamp
from tournaments.scores import Scores

NAMES = [
    "Anna",
    "Jānis",
    "Ольга",
    "Pēteris",
    "Marta",
    "Ģirts",
    "Zane",
    "Kārlis",
    "Līga",
    "Andris",
    "Ilze",
    "Māris",
    "Dace",
    "Uldis",
]


def url(name, tournament, *args):
    return reverse(f"tournaments:{name}", args=[tournament.code, *args])


def fresh(row):
    return type(row).objects.get(pk=row.pk)


def members(count):
    return [make_user(nick) for nick in NAMES[:count]]


def announced(entrants=(), *, seconds=600, **terms):
    start = timezone.now() + timedelta(seconds=seconds)
    terms = {"name": "Rudens kauss", "rounds": 2, "deals": 1, "public": True, **terms}
    tournament = entries.announce(Tournament(starts_at=start, **terms))
    for user in entrants:
        entries.enter(tournament, user)
    return tournament


def come(*users):
    """Open a page of the site."""
    server, _ = Server.objects.update_or_create({"seen_at": timezone.now()}, pk=THIS_SERVER)
    for user in users:
        Presence.objects.update_or_create({"left_at": None}, user=user, server=server)


def go(*users):
    Presence.objects.filter(user__in=users).delete()


def direct():
    """Two turns of the server's loop: one draws a round, and the next opens its tables."""
    for _ in range(2):
        for task in director.due_tasks():
            task()


def begin_round(tournament, traveller):
    moment = max(fresh(tournament).due_at, tournament.starts_at).timestamp()
    traveller.move_to(max(time.time(), moment + 0.001))
    direct()
    return games_in_play(tournament)


def begun(users, traveller, **terms):
    tournament = announced(users, **terms)
    come(*users)
    return tournament, *begin_round(tournament, traveller)


def in_a_deal(state):
    return state.stage is Stage.DEAL


def told(kind):
    return {each.user.username for each in Notification.objects.filter(kind=f"tournament_{kind}")}


def games_in_play(tournament):
    rows = tournament.tables.filter(finished=False, game__due_at__isnull=False)
    return [row.game for row in rows.select_related("game")]


def step(game, awake, traveller, rng):
    """One thing happens: someone who is awake clicks, or the table's wait runs out."""
    state, by_id = tables.load(game.pk), {user.pk: user for user in awake}
    here = {s: o for s, o in state.seated.items() if o.user_id in by_id and not o.departure}
    if state.turn in here:
        move = rng.choice(state.deal.legal_moves())
        if state.deal.phase is Phase.BIDDING and rng.random() < 0.5:
            move = Move(Action.BID, "pass")
        return click(game, by_id[here[state.turn].user_id], "move", move)
    for occupant in here.values():
        if state.stage is not Stage.DEAL and not occupant.ready:
            return click(game, by_id[occupant.user_id], "ready")
    return run_out(game, traveller)


def play_until(game, awake, traveller, check=lambda state: False):
    """Or until the table closes."""
    state = tables.load(game.pk)
    # Not seeded by an id, which on PostgreSQL depends on the tests that ran before.
    rng = random.Random(" ".join(occupant.name for occupant in state.occupants))
    while state.stage is not Stage.CLOSED and not check(state):
        state = step(game, awake, traveller, rng)
    return state


def play_round(tournament, awake, traveller):
    for game in games_in_play(tournament):
        play_until(game, awake, traveller)
    direct()


def seated_names(tournament, round_number):
    scores = Scores.of(tournament)
    return [scores.names(row.players) for row in tournament.tables.filter(round=round_number)]


def stored_standings(tournament):
    lines = Scores.of(tournament).named_standings()
    return {line.player: (line.place, line.big_points, line.points) for line in lines}


def recount(tournament):
    """The standings from the recorded cards alone, with none of the tournament's own code."""
    merits, played = defaultdict(lambda: (0, 0)), set()
    for session in Session.objects.filter(table__in=tournament.tables.values("game")):
        tally = Tally.blank(session.seats)
        for deal in session.deals.exclude(finished_at=None):
            tally, _ = tally.after(deal.restore().deal)
        points, people = tally.final_totals, session.participants.exclude(user=None)
        ranked = [points[each.seat] for each in people if not each.departure]
        for each in people:
            own, (big, small) = points[each.seat], merits[each.name]
            won = 0 if each.departure else by_the_book(own, ranked, session.seats)
            merits[each.name] = big + won, small + own
            played |= {each.name} if own or not each.departure else set()
    placed = [str(each) for each in tournament.entrants.exclude(status="disqualified")]
    ranks = {name: (name in played, *merits[name]) for name in placed}
    return {
        name: (1 + sum(other > ranks[name] for other in ranks.values()), *merits[name])
        for name in placed
    }


def by_the_book(own, ranked, size):
    if size == 4 and ranked == [own] * 4:
        return 2
    prizes = {3: [6, 4, 2], 4: [6, 4, 2, 0], 5: [6, 4, 2, 1, 0]}[size]
    order = sorted(ranked, reverse=True)
    shared = [prize for prize, points in zip(prizes, order, strict=False) if points == own]
    return Fraction(sum(shared), len(shared))


def held(desk, names=(), **terms):
    """A tournament around real tables, whose organiser is logged in at `desk`."""
    form = {"name": "Kluba vakars", "rounds": 2, "deals": 2, "minutes": 30, "rules": "PM"}
    desk.post(reverse("tournaments:new_real"), form | {"stakes": "5-6"} | terms)
    tournament = Tournament.objects.latest("pk")
    if names:
        desk.post(url("admit", tournament), {"names": "\n".join(names)})
    return tournament


def desk_step(desk, tournament, name, seen=None):
    seen = fresh(tournament).round if seen is None else seen
    return desk.post(url("step", tournament, seen), {"step": name}, follow=True)


def shown_at(table):
    """The stamps that the grid would show with this table now."""
    table = fresh(table)
    return {"seats": results.seats_stamp(table), "seen": results.Totals.of(table).stamp}


def type_totals(desk, table, *points, **fields):
    form = {f"seat{seat}": own for seat, own in enumerate(points)}
    form |= fields if "seats" in fields else shown_at(table) | fields
    return desk.post(url("totals", table.tournament, table.round, table.number), form)


def reseat(desk, tournament, entrant, how, other="", round_number=None, **fields):
    number = round_number or fresh(tournament).round
    seen = seating_stamp(tournament.tables.filter(round=number))
    form = {"how": how, "other": other, "seen": seen} | fields
    return desk.post(url("seat", tournament, number, entrant), form, follow=True)


def answer(desk, page, *answers, **fields):
    """Send the page that asks about a file, with the columns as it shows them."""
    review = page.context["review"]
    form = {"file": review.pieces, "grid": review.grid_stamp, "seen": review.stamp, "store": ""}
    form |= {"role": review.layout.roles, "start": review.layout.start}
    form |= {"sheet": review.layout.grid.sheet, "encoding": review.layout.grid.encoding}
    form |= {one.field_name: own for one, own in zip(review.questions, answers, strict=False)}
    return desk.post(page.request["PATH_INFO"], form | fields, follow=True)


def send(desk, tournament, content, route="import"):
    field = {"import": "results", "admit": "names_file"}[route]
    return desk.post(url(route, tournament), {field: upload(content)}, follow=True)


def upload(content):
    return SimpleUploadedFile("f.csv", content.encode() if isinstance(content, str) else content)


def tap(phone, sheet, what, who="", **fields):
    form = {"version": Sheet.objects.get(pk=sheet.pk).version, "page": "a", "confirmed": "yes"}
    form |= {"what": what, "who": who, **fields}
    return phone.post(sheet.get_absolute_url(), form, headers={"x-requested-with": "fetch"})

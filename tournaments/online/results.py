"""Writes a table's score into its round, in the transaction of the move that makes it."""

from collections.abc import Sequence

from django.utils import timezone

from games.engine.tally import Tally
from games.flow.state import Occupant
from notifications.sending import notify
from tournaments.models import Entrant, RoundTable
from tournaments.online.timing import timing


def count_deal(table_id: int, tally: Tally) -> None:
    RoundTable.objects.filter(game=table_id).update(points=tally.totals, deals_played=tally.deals)


def finish_table(session_id: int, players: Sequence[Occupant], tally: Tally) -> None:
    playing = RoundTable.objects.filter(game__sessions=session_id, finished=False)
    if (table := playing.select_related("tournament").first()) is None or not tally.deals:
        return
    table.absent = [seat for seat, player in enumerate(players) if player.departure]
    table.points, table.deals_played, table.finished = list(tally.final_totals), tally.deals, True
    table.save(update_fields=["absent", "points", "deals_played", "finished"])
    table.entrants.update(call=Entrant.Call.TO_BREAK, call_at=timezone.now() + timing().summary)
    tournament, gone = table.tournament, [table.players[seat] for seat in table.absent]
    absent = table.entrants.filter(pk__in=gone, status=Entrant.Status.PLAYING)
    if user_ids := list(absent.values_list("user", flat=True)):
        absent.update(status=Entrant.Status.ABSENT)
        if tournament.is_open and tournament.round < tournament.rounds:
            url = tournament.get_absolute_url()
            notify(user_ids, "tournament_absent", table.pk, url, name=tournament.name)

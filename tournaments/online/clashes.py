"""A member may enter tournaments that overlap, but plays in one round at a time."""

from django.db.models import Exists, F, OuterRef, Q

from tournaments.models import Entrant, Tournament


def in_another(tournament: Tournament) -> Exists:
    """For a query of its entrants: whether they sit, or are about to, in another one's round."""
    awaited = Q(tournament__stage=Tournament.Stage.PLAYING, status=Entrant.Status.PLAYING) & (
        Q(table__opened=False) | Q(call=Entrant.Call.HELD)
    )
    others = Entrant.objects.filter(user=OuterRef("user"), table__finished=False)
    return Exists(
        others.filter(awaited | Q(table__game=F("user__seat__table"))).exclude(
            tournament=tournament
        )
    )

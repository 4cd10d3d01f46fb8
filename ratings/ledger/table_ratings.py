"""What a table shows of ratings."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from games.engine.seats import BySeat
from games.flow.options import Options
from games.flow.state import Occupant, TableRatings, Unrated
from ratings.formula import too_far_apart
from ratings.models import Rating, Result

Seats = Sequence[Occupant | None]


def account_ids(seats: Seats) -> list[int]:
    """Of those who can have a rating."""
    return [who.user_id for who in seats if who and who.user_id and not who.guest]


def why_unrated(options: Options, seats: Seats, ratings: Sequence[int]) -> Unrated | None:
    if any(who and who.computer for who in seats):
        return Unrated.COMPUTER
    if any(who and who.guest for who in seats):
        return Unrated.GUEST
    if not options.rated and (options.private or options.plan.keeps_seats):
        return Unrated.PRIVATE if options.private else Unrated.FRIENDLY
    return Unrated.GAP if too_far_apart(ratings) else None


def before_play(options: Options, seats: Seats, ratings: Mapping[int, Rating]) -> TableRatings:
    seated = [ratings.get(who.user_id) if who and who.user_id else None for who in seats]
    return TableRatings(
        why_unrated(options, seats, [rating.value for rating in seated if rating]),
        BySeat(rating.value if rating else None for rating in seated),
        BySeat(bool(rating and rating.annulled) for rating in seated),
    )


def after_play(results: Sequence[Result], ratings: Mapping[int, Rating], size: int) -> TableRatings:
    """From a session's results in seat order, settled or provisional. There is at least one."""
    by_seat = {result.seat: result for result in results}
    shown = TableRatings(
        Unrated(results[0].unrated) if results[0].unrated else None,
        BySeat(by_seat[seat].rating_before if seat in by_seat else None for seat in range(size)),
        BySeat(seat in by_seat and ratings[by_seat[seat].user_id].annulled for seat in range(size)),
    )
    if not results[0].is_rated:
        return shown
    refunds = BySeat(result.refunded for result in results)
    return replace(
        shown,
        changes=BySeat(result.kept for result in results),
        expected=BySeat(result.expected for result in results),
        forfeited=BySeat(result.forfeited for result in results),
        refunds=refunds if any(refunds) else BySeat(()),
    )

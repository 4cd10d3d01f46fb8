"""What a table shows of ratings."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from games.engine.rules import SEATS
from games.flow.state import Occupant, Options, TableRatings, Unrated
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
    if options.private and not options.rated:
        return Unrated.PRIVATE
    return Unrated.GAP if too_far_apart(ratings) else None


def before_play(options: Options, seats: Seats, ratings: Mapping[int, Rating]) -> TableRatings:
    seated = [ratings.get(who.user_id) if who and who.user_id else None for who in seats]
    return TableRatings(
        why_unrated(options, seats, [rating.value for rating in seated if rating]),
        tuple(rating.value if rating else None for rating in seated),
        tuple(bool(rating and rating.annulled) for rating in seated),
    )


def after_play(results: Sequence[Result], ratings: Mapping[int, Rating]) -> TableRatings:
    """From a session's results in seat order, settled or provisional. There is at least one."""
    by_seat = {result.seat: result for result in results}
    standing = TableRatings(
        Unrated(results[0].unrated) if results[0].unrated else None,
        tuple(by_seat[seat].rating_before if seat in by_seat else None for seat in SEATS),
        tuple(seat in by_seat and ratings[by_seat[seat].user_id].annulled for seat in SEATS),
    )
    if not results[0].is_rated:
        return standing
    return replace(
        standing,
        changes=tuple(result.kept for result in results),
        expected=tuple(result.expected for result in results),
        forfeited=tuple(result.forfeited for result in results),
    )

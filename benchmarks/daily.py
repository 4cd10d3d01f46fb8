"""Times the daily deals' and the puzzles' pages on a Sunday, after a week of full days.

python -m benchmarks.daily [--entrants 5000]
"""

import argparse
import random
from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

import time_machine

from benchmarks.page_timing import in_throwaway_site, time_pages

SUNDAY = datetime(2027, 1, 17, 20, tzinfo=ZoneInfo("Europe/Riga"))
STYLES = 40


def build_day(when: date, user_ids: list[int]) -> None:
    """Each entrant's deal goes as one of forty between `easy` players did."""
    from django.utils import timezone

    from games.bots.arena import PLAYERS, play_out
    from training.daily import days
    from training.models import Day, Play, SetEntry
    from training.sets import dealing, opponents

    rng, now = random.Random(str(when)), timezone.now()
    day = Day.objects.create(
        date=when, closes_at=days.deadline(when), seed=str(when), is_ready=True
    )
    rows = [
        day.deals.create(number=n, draw=n, deck=dealing.deck(day.seed, str(when), n))
        for n in range(1, dealing.DEALS_A_DAY + 1)
    ]
    players = [PLAYERS["easy"]] * 3
    ways = [[play_out(row.cards, players, rng) for _ in range(STYLES)] for row in rows]
    ends = [[(dealing.own_score(d), opponents.history_of(d), d.contract) for d in w] for w in ways]
    picks = [[rng.choice(each) for each in ends] for _ in user_ids]
    entries = SetEntry.objects.bulk_create(
        SetEntry(
            deal_set=day,
            user_id=user,
            is_ranked=True,
            ranked_deals=day.size,
            finished_at=now,
            scores=[p[0] for p in own],
        )
        for user, own in zip(user_ids, picks, strict=True)
    )
    Play.objects.bulk_create(
        Play(entry=entry, deal=row, finished_at=now, score=s, history=h, contract=c or "")
        for entry, own in zip(entries, picks, strict=True)
        for row, (s, h, c) in zip(rows, own, strict=True)
    )


def measure(entrants: int) -> bool:
    from accounts.models import User
    from accounts.nicks import nick_key
    from training.daily import boards

    nicks = (f"speletajs{number}" for number in range(entrants))
    users = User.objects.bulk_create(
        User(username=nick, nick_key=nick_key(nick), stroke_key=nick) for nick in nicks
    )
    today = SUNDAY.date()
    for back in range(7):
        build_day(today - timedelta(days=back), [user.pk for user in users])
    for day in boards.to_settle():
        boards.settle(day)
    pages = {
        "today": "/daily/",
        "today, last page": "/daily/?page=9999",
        "the week": "/daily/week/",
        "past days": "/daily/past/",
        "a deal's result": f"/daily/{today}/1/",
        "profile": f"/players/{users[0].username}/",
        "lobby": "/lobby/",
        "puzzles": "/puzzles/",
        "a puzzle": "/puzzles/1/",
    }
    return time_pages(users[0], pages)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--entrants", type=int, default=5000)
    options = parser.parse_args()
    with time_machine.travel(SUNDAY.timestamp()):
        in_throwaway_site(lambda: measure(options.entrants))


if __name__ == "__main__":
    main()

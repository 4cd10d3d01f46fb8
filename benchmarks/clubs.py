"""How a club's pages grow with its roster and its season, in a throwaway site.

python -m benchmarks.clubs

It fails if a page's queries differ between the sizes, or its CPU grows faster than the data.
"""

import random
import time
from datetime import timedelta
from itertools import product
from typing import TYPE_CHECKING

from django.core.management import call_command
from django.db import transaction

from benchmarks.throwaway import throwaway_site

if TYPE_CHECKING:
    from django.test import Client

# People, and stages. Everyone plays every stage.
SIZES = [(50, 6), (500, 6), (50, 60), (500, 60)]
ROUNDS = 5
TRIES = 2
# For the noise in timings.
LEEWAY = 1.3
FIRST_NAMES = ["Jānis", "Anna", "Pēteris", "Ilze", "Andris", "Māra", "Juris", "Inese"]
SYLLABLES = ["bēr", "kal", "ozo", "lie", "krū", "vīto", "egl", "sau"]


def build(size: int, stages: int) -> tuple["Client", dict[str, str]]:
    """A finished season and one more event to come. Returns its owner's browser and the pages."""
    from django.test import Client
    from django.urls import reverse
    from django.utils import timezone

    from accounts.models import User
    from clubs.models import Club, Membership, RosterEntry
    from clubs.roster import lists
    from tournaments import draw
    from tournaments.models import RoundTable, Tournament
    from tournaments.rules.seating import seat

    rng, owner = random.Random(1), User.objects.create_user(f"Owner{size}x{stages}")
    club = Club.objects.create(name="Klubs", town="Ogre")
    club.memberships.create(user=owner, role=Membership.Role.OWNER)
    for number in range(size):
        member = User.objects.create(username=f"Member{size}x{stages}x{number}")
        club.memberships.create(user=member, role=Membership.Role.MEMBER)
    surnames = rng.sample(["".join(one).title() for one in product(SYLLABLES, repeat=3)], size)
    entries = RosterEntry.objects.bulk_create(
        RosterEntry(
            club=club,
            name=f"{rng.choice(FIRST_NAMES)} {surname}",
            team=f"Komanda {at // 4}",
            categories=["Seniori"] if at % 3 else [],
            user=None if at else owner,
        )
        for at, surname in enumerate(surnames)
    )
    season = club.seasons.create(name="Sezona", best=stages - 1, finished=True)
    for weeks_ago in range(stages, -1, -1):
        start = timezone.now() + timedelta(days=1, weeks=-weeks_ago)
        tournament = Tournament.objects.create(name="Posms", online=False, starts_at=start)
        event = club.events.create(tournament=tournament, season=season if weeks_ago else None)
        lists.tick(event, [entry.pk for entry in entries], [], owner)
        everyone = list(tournament.entrants.values_list("pk", flat=True))
        if not weeks_ago:
            break
        tables = []
        for round_number in range(1, ROUNDS + 1):
            for number, players in enumerate(seat(rng.sample(everyone, size)), 1):
                points = [rng.randint(-30, 30) for _ in players[1:]]
                place = {"tournament": tournament, "round": round_number, "number": number}
                result = {"players": players, "points": [-sum(points), *points], "finished": True}
                tables.append(RoundTable(**place, **result))
        draw.note_latest_tables(RoundTable.objects.bulk_create(tables))
        tournament.change(stage=Tournament.Stage.FINISHED, round=ROUNDS)
    (client := Client(headers={"host": "localhost"})).force_login(owner)
    return client, {
        "club": club.get_absolute_url(),
        "season": season.get_absolute_url(),
        "season, teams": season.get_absolute_url() + "?teams",
        "season, .xlsx": reverse("clubs:season_workbook", args=[club.code, season.pk]),
        "roster": reverse("clubs:roster", args=[club.code]),
        "entry": entries[0].get_absolute_url(),
        "own name": reverse("clubs:own_name", args=[club.code]),
        "members": reverse("clubs:members", args=[club.code]),
        "door": reverse("clubs:door", args=[tournament.code]),
        "sign-up": tournament.get_absolute_url(),
        "profile": reverse("ratings:profile", args=[owner.username]),
        "calendar": reverse("clubs:calendar"),
        "club's feed": reverse("clubs:club_feed", args=[club.code]),
    }


def measure(client: "Client", url: str, is_first: bool) -> tuple[int, float]:
    """Queries, and the least CPU in ms. A first view finds nothing worked out, as after a start."""
    from django.core.cache import cache
    from django.db import connection
    from django.test.utils import CaptureQueriesContext

    from clubs.seasons import results, tables

    times = []
    for _ in range(TRIES):
        cache.clear()
        if is_first:
            results._slot.cache_clear()
            tables._count.cache_clear()
        with CaptureQueriesContext(connection) as queries:
            started = time.process_time()
            assert client.get(url).status_code == 200, url
            times.append(1000 * (time.process_time() - started))
    return len(queries), min(times)


def main() -> None:
    with throwaway_site():
        call_command("migrate", verbosity=0)
        call_command("collectstatic", verbosity=0, interactive=False)
        with transaction.atomic():
            sites, faults = [build(*size) for size in SIZES], []
        print("CPU in ms, at people x stages")
        print(f"{'':24}{'queries':>8}", *(f"{f'{a} x {b}':>9}" for a, b in SIZES))
        for name, is_first in product(sites[0][1], (True, False)):
            found = [measure(client, pages[name], is_first) for client, pages in sites]
            label, (queries, least) = f"{name}, {'first' if is_first else 'again'}", found[0]
            print(f"{label:24}{queries:8}", *(f"{cpu:9.0f}" for _queries, cpu in found))
            for (people, stages), (count, cpu) in zip(SIZES, found, strict=True):
                growth = people * stages / (SIZES[0][0] * SIZES[0][1])
                if count != queries or cpu > LEEWAY * growth * least:
                    faults.append(f"{label} at {people} x {stages}: {count} queries, {cpu:.0f} ms")
        if faults:
            raise SystemExit("\n".join(faults))


if __name__ == "__main__":
    main()

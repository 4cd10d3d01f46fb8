"""Times the lobby, profiles and leaderboards on a large site, built in a throwaway folder.

python -m benchmarks.pages [--players 5000] [--sessions 50000]
"""

import argparse

from benchmarks.page_timing import in_throwaway_site, time_pages


def measure(players: int, sessions: int) -> bool:
    from benchmarks.large_site import build

    by_activity = build(players, sessions)
    busiest, typical = by_activity[0], by_activity[len(by_activity) // 2]
    pages = {
        "lobby": "/lobby/",
        "friends": "/friends/",
        "leaderboards": "/ratings/",
        "leaderboards, last page": "/ratings/?page=9999",
        "search": "/players/?q=speletajs",
        f"profile, {typical.results.count()} sessions": f"/players/{typical.username}/",
        f"profile, {busiest.results.count()} sessions": f"/players/{busiest.username}/",
        "statistics of the same player": f"/statistics/{busiest.pk}/",
    }
    return time_pages(busiest, pages)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=5000)
    parser.add_argument("--sessions", type=int, default=50_000)
    options = parser.parse_args()
    in_throwaway_site(lambda: measure(options.players, options.sessions))


if __name__ == "__main__":
    main()

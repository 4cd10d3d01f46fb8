"""The others see whose connection is lost."""

from datetime import timedelta

from django.utils import timezone

from games.models import Seat
from tests.support.tables import moves_of, pinned_deal, seated

DEAL = pinned_deal("lielais ends with 30")


def test_a_frame_says_that_its_player_has_no_connection_until_they_are_back(users, watch):
    table = seated(users, DEAL)
    anna, janis, olga = (watch(table, user) for user in users)
    Seat.objects.update(expected_at=timezone.now() - timedelta(minutes=1))
    olga.close()
    anna.sees("player-right", "nav sakaru")
    janis.move(moves_of(DEAL)[0][1])
    anna.sees("player-left", "Garām")
    assert ["nav sakaru" in anna.text(f"player-{at}") for at in ("left", "right")] == [False, True]
    watch(table, users[2])
    anna.until(lambda: "nav sakaru" not in anna.text("player-right"))

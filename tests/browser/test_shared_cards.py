"""From a pair's deals, through the server's workers, to a moderator's page."""

import json
from datetime import timedelta

from django.utils import timezone

from moderation.detection.sharing import sweep
from moderation.models import Examination
from tests.moderation.detection.sharing.steps import defended_together
from tests.moderation.steps import leave, make_moderator
from tests.support.audits import assert_accessible
from tests.support.commands import command
from tests.support.servers import eventually
from tests.support.tables import (
    deal_again,
    moves_of,
    outside_playwright,
    play,
    seated,
)

TELLING = defended_together("sharing at every card")[:20]


def test_a_server_finds_a_real_pair_and_the_case_shows_their_cards(users, new_page):
    @outside_playwright
    def cheat():
        table = seated(users, TELLING[0])
        for number, deal in enumerate(TELLING):
            if number:
                deal_again(table, users, deal)
            play(table, users, moves_of(deal))
        leave(users)
        sweep.run(timezone.now() - timedelta(days=1))
        return make_moderator()

    moderator = cheat()
    assert Examination.objects.count() == len(TELLING)
    eventually(lambda: not Examination.objects.filter(judged_at=None).exists(), 300)
    report = json.loads(outside_playwright(command)("detect_sharing", "--json"))
    assert [pair["players"] for pair in report["pairs"]] == [["Anna", "Jānis"]]
    page = new_page(moderator)
    page.goto(users[0].cases.get().get_absolute_url())
    assert page.locator(".telling .chosen .card").count() == 5
    page.locator(".telling summary").first.click()
    assert_accessible(page, "shared cards")

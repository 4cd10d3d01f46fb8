from datetime import timedelta

from django.forms import model_to_dict
from django.utils import timezone

from games.models import DealRecord
from ratings.models import RoleRecord
from ratings.pages import roles
from tests.moderation.steps import WON, play_session
from tests.support.tables import make_user, pinned_deal


def figures(records):
    return [model_to_dict(record, exclude=["id", "user", "solo"]) for record in records]


def test_a_period_that_covers_every_deal_equals_the_running_totals(four):
    for name in (
        "the dealer loses",
        "zole overcalls maza zole",
        "the dealer pays and is paid as a defender",
    ):
        play_session(four, pinned_deal(name))
    for user in four:
        whole = figures(roles.records(user.pk, solo=False))
        assert figures(roles.records(user.pk, solo=False, days=7)) == whole != []
    DealRecord.objects.update(finished_at=timezone.now() - timedelta(days=8))
    assert roles.records(four[0].pk, solo=False, days=7) == []


def test_the_sites_average_leaves_the_player_out_and_needs_enough_deals(users, client):
    play_session(users, WON, 2)
    url = f"/players/{users[WON.declarer].username}/"
    assert not client.get(url).context["has_averages"]
    role = WON.contract.value
    RoleRecord.objects.create(
        user=make_user("Zane"), solo=False, role=role, deals=50, won=30, points=75
    )
    [(_, average)] = client.get(f"{url}?days=30").context["compared"]
    assert (average.won_percent, average.points_in_as_many) == (60, 3)

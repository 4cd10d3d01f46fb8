import pytest

from tests.operations.test_backup import everything
from tests.support.commands import command
from tests.support.sites import Site
from tests.support.tables import logged_in
from tests.tournaments.steps import NAMES, announced, come, desk_step, direct, held, tap
from tournaments.models import Change, Series, Sheet


@pytest.mark.django_db(transaction=True)
def test_tournaments_of_both_kinds_travel_in_a_backup(users, client, postgresql, tmp_path):
    come(*users)
    online, desk = announced(users, seconds=0), logged_in(users[0])
    direct()
    desk_step(desk, held(desk, NAMES[:5], deals=1), "start")
    tap(client, Sheet.objects.get(), "zole lost jani", 1)
    assert (online.tables.get().opened, Change.objects.count()) == (True, 1)
    original = everything()
    command("backup", tmp_path / "site.gz")
    site = Site(tmp_path / "other", DATABASE_URL=postgresql.new_database()).share_key()
    site.succeeds("restore", tmp_path / "site.gz")
    with site.as_database():
        assert everything() == original


def test_a_new_site_has_a_tournament_each_evening(site, django_db_blocker):
    site.succeeds("migrate")
    with django_db_blocker.unblock(), site.as_database():
        assert [(one.weekday, str(one.time)) for one in Series.objects.all()] == [
            (None, "20:00:00")
        ]

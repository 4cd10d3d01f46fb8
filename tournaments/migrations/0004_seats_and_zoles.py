from typing import Any

from django.db import migrations
from django.db.models import OuterRef, Subquery


def fill(apps: Any, schema_editor: Any) -> None:
    """Seats could not be changed before, and a sheet had a column for each."""
    tables = apps.get_model("tournaments.RoundTable").objects
    own_players = Subquery(tables.filter(pk=OuterRef("table")).values("players"))
    apps.get_model("tournaments.Change").objects.update(players=own_players)
    kept = tables.filter(typed=False, sheet__isnull=False)
    for pk, players, entries in list(kept.values_list("pk", "players", "sheet__entries")):
        winners = [one["seats"][0] for one in entries if one["contract"] == "zole" and one["won"]]
        if winners:
            tables.filter(pk=pk).update(zoles=[winners.count(at) for at in range(len(players))])


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0003_hall")]

    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]

from django.apps.registry import Apps
from django.db import migrations

from training.puzzles import stock


def add_shipped_puzzles(apps: Apps, schema_editor: object) -> None:
    puzzle = apps.get_model("training", "Puzzle")
    rows = [puzzle(**stock.columns(find)) for find in stock.shipped()]
    puzzle.objects.bulk_create(rows, ignore_conflicts=True)


class Migration(migrations.Migration):
    dependencies = [("training", "0001_initial")]

    operations = [migrations.RunPython(add_shipped_puzzles, migrations.RunPython.noop)]

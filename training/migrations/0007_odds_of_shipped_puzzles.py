from django.apps.registry import Apps
from django.db import migrations

from training.puzzles import stock


def add_odds(apps: Apps, schema_editor: object) -> None:
    lacking = apps.get_model("training", "Puzzle").objects.exclude(content__has_key="odds")
    stored = {content["deck"]: content for content in lacking.values_list("content", flat=True)}
    for find in stock.shipped() if stored else ():
        content = stored.get(find.deck)
        if content and content["history"] == list(find.history):
            lacking.filter(deck=find.deck).update(content=content | {"odds": find.odds})


class Migration(migrations.Migration):
    dependencies = [("training", "0006_challenges_and_insights")]

    operations = [migrations.RunPython(add_odds, migrations.RunPython.noop)]

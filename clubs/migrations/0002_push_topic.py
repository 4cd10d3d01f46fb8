from typing import Any

from django.db import migrations


def _choices(apps: Any, schema_editor: Any) -> Any:
    model = apps.get_model("notifications", "PushChoices")
    return model.objects.using(schema_editor.connection.alias)


def add_the_topic(apps: Any, schema_editor: Any) -> None:
    """Whoever wants to hear of their tournaments hears of their clubs' too."""
    for choices in _choices(apps, schema_editor):
        if "tournament" in choices.topics and "club" not in choices.topics:
            choices.topics.append("club")
            choices.save(update_fields=["topics"])


def drop_the_topic(apps: Any, schema_editor: Any) -> None:
    for choices in _choices(apps, schema_editor):
        choices.topics = [topic for topic in choices.topics if topic != "club"]
        choices.save(update_fields=["topics"])


class Migration(migrations.Migration):
    dependencies = [("clubs", "0001_initial"), ("notifications", "0002_web_push")]

    operations = [migrations.RunPython(add_the_topic, drop_the_topic)]

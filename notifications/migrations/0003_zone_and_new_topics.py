from django.apps.registry import Apps
from django.db import migrations, models

# Whoever wants the one is taken to want the other.
LIKE = {"invitation": "challenge", "tournament": "club"}


def add_topics(apps: Apps, schema_editor: object) -> None:
    choices = apps.get_model("notifications", "PushChoices").objects
    for pk, topics in list(choices.values_list("pk", "topics")):
        new = [LIKE[topic] for topic in topics if topic in LIKE and LIKE[topic] not in topics]
        choices.filter(pk=pk).update(topics=topics + new)


class Migration(migrations.Migration):
    dependencies = [("notifications", "0002_web_push")]

    operations = [
        migrations.AddField(
            "pushchoices",
            "zone",
            models.CharField(blank=True, help_text="Empty for the site's.", max_length=64),
        ),
        migrations.RunPython(add_topics, migrations.RunPython.noop),
    ]

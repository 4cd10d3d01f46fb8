from typing import Any

from django.db import migrations
from django.db.models import Exists, OuterRef


def end_one_sided(apps: Any, schema_editor: Any) -> None:
    """Left by accepting a request just as it was taken back."""
    rows = apps.get_model("lobby", "Friendship").objects
    opposite = rows.filter(user=OuterRef("friend"), friend=OuterRef("user"))
    rows.filter(~Exists(opposite), accepted=True).delete()


class Migration(migrations.Migration):
    dependencies = [("lobby", "0001_initial")]
    operations = [migrations.RunPython(end_one_sided, migrations.RunPython.noop)]

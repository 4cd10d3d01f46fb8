from datetime import time
from typing import Any

from django.db import migrations


def add_the_series(apps: Any, schema_editor: Any) -> None:
    series = apps.get_model("tournaments", "Series").objects.using(schema_editor.connection.alias)
    if not series.exists():
        series.create(name="Vakara turnīrs", time=time(20))


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0001_initial")]

    operations = [migrations.RunPython(add_the_series, migrations.RunPython.noop)]

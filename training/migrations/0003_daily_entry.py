from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("training", "0002_shipped_puzzles")]

    operations = [migrations.RenameModel("Entry", "DailyEntry")]

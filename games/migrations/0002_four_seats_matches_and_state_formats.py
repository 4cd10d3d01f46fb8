from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="dealrecord",
            name="sitting_out",
            field=models.PositiveSmallIntegerField(
                blank=True, help_text="The dealer's seat, at a table of four.", null=True
            ),
        ),
        migrations.AddField(
            model_name="session",
            name="completed",
            field=models.BooleanField(default=False, help_text="A match played to its end."),
        ),
        migrations.AddField(
            model_name="session",
            name="maza_zole_loss",
            field=models.PositiveSmallIntegerField(default=6),
        ),
        migrations.AddField(
            model_name="session",
            name="maza_zole_win",
            field=models.PositiveSmallIntegerField(default=5),
        ),
        migrations.AddField(
            model_name="session",
            name="planned_deals",
            field=models.PositiveIntegerField(blank=True, help_text="Of a match.", null=True),
        ),
        migrations.AddField(
            model_name="session",
            name="seats",
            field=models.PositiveSmallIntegerField(default=3),
        ),
        migrations.AddField(
            model_name="table",
            name="claimed_until",
            field=models.DateTimeField(
                blank=True, help_text="No process takes up the due table before then.", null=True
            ),
        ),
        migrations.AddField(
            model_name="table",
            name="set_aside_at",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="table",
            name="state_format",
            field=models.PositiveSmallIntegerField(default=1),
        ),
        migrations.AddField(
            model_name="table",
            name="unreadable_state",
            field=models.TextField(blank=True, help_text="If set aside."),
        ),
        migrations.AddIndex(
            model_name="table",
            index=models.Index(
                condition=models.Q(("set_aside_at__isnull", False)),
                fields=["set_aside_at"],
                name="tables_set_aside",
            ),
        ),
    ]

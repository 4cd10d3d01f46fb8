"""A day becomes one kind of a set of deals. PostgreSQL wants the rows moved in a step of their own."""

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("training", "0002_shipped_puzzles")]

    operations = [
        migrations.RemoveConstraint("dailydeal", "one_daily_deal"),
        migrations.RemoveConstraint("entry", "one_attempt"),
        migrations.RemoveConstraint("entry", "one_yardstick"),
        migrations.RemoveIndex("entry", "entries_of_a_week"),
        migrations.AlterModelOptions("dailydeal", {}),
        # Without its index, whose name the new table of days needs.
        migrations.AlterField("day", "date", models.DateField(null=True)),
        migrations.RenameModel("Day", "DealSet"),
        migrations.RenameModel("DailyDeal", "SetDeal"),
        migrations.RenameModel("Entry", "SetEntry"),
        migrations.RenameField("setdeal", "day", "deal_set"),
        migrations.RenameField("setentry", "day", "deal_set"),
        *(
            migrations.RenameField("dealset", name, f"old_{name}")
            for name in ("date", "is_ready", "is_settled")
        ),
        migrations.RemoveField("dealset", "claimed_until"),
        migrations.AddField("dealset", "size", models.PositiveSmallIntegerField(default=6)),
        migrations.AddField("dealset", "closes_at", models.DateTimeField(null=True)),
        migrations.AddField(
            "setentry",
            "ranked_deals",
            models.PositiveSmallIntegerField(
                default=0, help_text="Finished in time. They still count if the rest come too late."
            ),
        ),
        migrations.AlterField(
            "setentry",
            "user",
            models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="set_entries",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AlterField(
            "setdeal",
            "draw",
            models.PositiveSmallIntegerField(help_text="Which shuffle of the set's seed it is."),
        ),
        migrations.AlterModelOptions("setdeal", {"ordering": ["deal_set_id", "number"]}),
        migrations.AddConstraint(
            "setdeal", models.UniqueConstraint(fields=("deal_set", "number"), name="one_set_deal")
        ),
        migrations.AddConstraint(
            "setentry", models.UniqueConstraint(fields=("user", "deal_set"), name="one_attempt")
        ),
        migrations.AddConstraint(
            "setentry",
            models.UniqueConstraint(
                condition=models.Q(("user", None)),
                fields=("deal_set", "level"),
                name="one_yardstick",
            ),
        ),
        migrations.AddIndex(
            "setentry",
            models.Index(fields=["deal_set", "user", "permille"], name="entries_of_a_week"),
        ),
        migrations.CreateModel(
            name="Day",
            fields=[
                (
                    "dealset_ptr",
                    models.OneToOneField(
                        auto_created=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        parent_link=True,
                        primary_key=True,
                        serialize=False,
                        to="training.dealset",
                    ),
                ),
                ("date", models.DateField(unique=True)),
                ("is_ready", models.BooleanField(default=False)),
                (
                    "claimed_until",
                    models.DateTimeField(
                        blank=True, help_text="No other process deals it before then.", null=True
                    ),
                ),
                (
                    "is_settled",
                    models.BooleanField(default=False, help_text="Its entries hold their results."),
                ),
            ],
            bases=("training.dealset",),
        ),
    ]

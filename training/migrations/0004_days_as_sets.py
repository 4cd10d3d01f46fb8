from datetime import datetime, time, timedelta

from django.apps.registry import Apps
from django.db import migrations
from django.db.models import Count, F, OuterRef, Q, Subquery
from django.db.models.functions import Coalesce
from django.utils import timezone

GRACE = timedelta(hours=1)


def close_and_count(apps: Apps, schema_editor: object) -> None:
    sets, entries = (apps.get_model("training", name).objects for name in ("DealSet", "SetEntry"))
    plays = apps.get_model("training", "Play").objects.filter(entry=OuterRef("pk"))
    for pk, date in list(sets.values_list("pk", "old_date")):
        midnight = timezone.make_aware(datetime.combine(date + timedelta(days=1), time()))
        sets.filter(pk=pk).update(closes_at=midnight + GRACE)
        in_time = Q(finished_at__lt=midnight + GRACE)
        for which, finished in (
            (Q(is_ranked=True), Q(finished_at__isnull=False)),
            (Q(is_ranked=False, started_at__lt=midnight), in_time),
        ):
            counted = plays.filter(finished).values("entry").annotate(n=Count("pk")).values("n")
            entries.filter(which, deal_set=pk).update(ranked_deals=Coalesce(Subquery(counted), 0))


def keep_only_days(apps: Apps, schema_editor: object) -> None:
    sets = apps.get_model("training", "DealSet").objects
    sets.filter(day=None).delete()
    for day in sets.values("pk", old_date_was=F("day__date")):
        sets.filter(pk=day["pk"]).update(old_date=day["old_date_was"])
    for name in ("is_ready", "is_settled"):
        sets.filter(**{f"day__{name}": True}).update(**{f"old_{name}": True})


class Migration(migrations.Migration):
    dependencies = [("training", "0003_deal_sets")]

    operations = [
        migrations.RunSQL(
            "INSERT INTO training_day (dealset_ptr_id, date, is_ready, is_settled)"
            " SELECT id, old_date, old_is_ready, old_is_settled FROM training_dealset",
            "DELETE FROM training_day",
        ),
        migrations.RunPython(close_and_count, keep_only_days),
    ]

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("training", "0004_days_as_sets")]

    operations = [
        *(
            migrations.RemoveField("dealset", f"old_{name}")
            for name in ("date", "is_ready", "is_settled")
        ),
        migrations.AlterField(
            "dealset",
            "closes_at",
            models.DateTimeField(help_text="A deal that ends later is unranked."),
        ),
    ]

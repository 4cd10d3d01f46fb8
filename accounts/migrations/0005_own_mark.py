from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("accounts", "0004_owner_and_replaced_nicks")]

    operations = [
        migrations.AddField(
            model_name="user",
            name="mark",
            field=models.CharField(blank=True, db_default="", default="", max_length=20),
        ),
    ]

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("ratings", "0001_initial"),
    ]

    operations = [
        migrations.AlterField(
            model_name="rolerecord",
            name="role",
            field=models.CharField(
                choices=[
                    ("lielais", "Lielais"),
                    ("zole", "Zole"),
                    ("maza_zole", "Mazā zole"),
                    ("galds", "Galds"),
                    ("defender", "As a defender"),
                    ("dealer", "Sitting out"),
                ],
                max_length=10,
            ),
        ),
    ]

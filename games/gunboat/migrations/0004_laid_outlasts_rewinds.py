import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("gunboat", "0003_ideas_effects_and_notes")]

    operations = [
        migrations.DeleteModel(name="Laid"),
        migrations.CreateModel(
            name="Laid",
            fields=[
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="engine.game",
                    ),
                ),
                ("counters", models.JSONField()),
            ],
        ),
    ]

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("treaties", "0002_causes_and_congresses"),
    ]

    operations = [
        migrations.AddField(
            model_name="cause",
            name="settled_turn",
            field=models.PositiveIntegerField(default=None, null=True),
        ),
    ]

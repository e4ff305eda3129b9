from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("play", "0006_any_username"),
    ]

    operations = [
        migrations.AlterField(
            model_name="game",
            name="finished_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(fields=["finished_at", "slug", "id"], name="games_by_finish"),
        ),
    ]

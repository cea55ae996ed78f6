from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("game", "0008_bring_a_days_games_together")]

    operations = [
        migrations.AddConstraint(
            "game",
            models.UniqueConstraint(
                condition=models.Q(day__isnull=False), fields=("player", "day"), name="one_game_a_day"
            ),
        )
    ]

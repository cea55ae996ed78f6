from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("game", "0009_one_game_a_day"),
    ]

    operations = [
        migrations.RemoveField(
            model_name="storedpuzzle",
            name="score",
        ),
        migrations.AddField(
            model_name="game",
            name="began_filled",
            field=models.BooleanField(default=False, help_text="Some numbers came with it from the solver."),
        ),
        migrations.AddField(
            model_name="storedpuzzle",
            name="effort",
            field=models.FloatField(
                blank=True, help_text="From 1 to 10. Blank until it is graded.", null=True
            ),
        ),
    ]

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("game", "0006_attempts_and_hints_taken")]

    operations = [
        migrations.RenameField("storedpuzzle", "printed", "is_permanent"),
        migrations.RemoveField("player", "transfer_digest"),
        migrations.RemoveField("player", "transfer_expires"),
        migrations.AddField(
            "game",
            "predates_tickets",
            models.BooleanField(
                default=False,
                help_text="It is empty, and a device that has moves for it could not make it again.",
            ),
        ),
        migrations.CreateModel(
            "Key",
            [
                ("digest", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("player", models.ForeignKey("game.player", models.CASCADE, related_name="keys")),
                ("made", models.DateTimeField(auto_now_add=True)),
            ],
        ),
        migrations.CreateModel(
            "GameAlias",
            [
                ("key", models.CharField(max_length=16, primary_key=True, serialize=False)),
                ("game", models.ForeignKey("game.game", models.CASCADE, related_name="aliases")),
                (
                    "version",
                    models.PositiveIntegerField(
                        default=0, help_text="The last that it had as a game of its own."
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            "Tombstone",
            [
                ("name", models.CharField(max_length=40, primary_key=True, serialize=False)),
                ("made", models.DateTimeField(auto_now_add=True)),
            ],
        ),
        migrations.CreateModel(
            "PackedHistory",
            [
                (
                    "game",
                    models.OneToOneField(
                        "game.game", models.CASCADE, primary_key=True, related_name="packed", serialize=False
                    ),
                ),
                ("data", models.BinaryField()),
            ],
        ),
    ]

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("game", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="change",
            name="action",
            field=models.CharField(default="", max_length=16),
        ),
        migrations.AddField(
            model_name="change",
            name="device",
            field=models.CharField(default="", max_length=8),
        ),
        migrations.AddField(
            model_name="change",
            name="elapsed_ms",
            field=models.PositiveBigIntegerField(help_text="The playing time by then.", null=True),
        ),
        migrations.AddField(
            model_name="change",
            name="history_bytes",
            field=models.PositiveBigIntegerField(default=0, help_text="The game's, with this change."),
        ),
        migrations.AddField(
            model_name="change",
            name="made",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="change",
            name="name",
            field=models.CharField(
                default="", help_text="Its sender and seq, which Undo names.", max_length=48
            ),
        ),
        migrations.AddField(
            model_name="change",
            name="stack",
            field=models.CharField(
                choices=[("done", "Done"), ("undone", "Undone")],
                default="",
                help_text="Only an edit has one.",
                max_length=6,
            ),
        ),
        migrations.AddField(
            model_name="change",
            name="stacked_at",
            field=models.PositiveIntegerField(default=0, help_text="The version that put it on that stack."),
        ),
        migrations.AddField(
            model_name="game",
            name="history_bytes",
            field=models.PositiveBigIntegerField(default=0, help_text="Of all the changes ever recorded."),
        ),
        migrations.AddField(
            model_name="game",
            name="press",
            field=models.CharField(
                blank=True, help_text="The press of a button that started it.", max_length=32
            ),
        ),
        migrations.AlterField(
            model_name="change",
            name="position",
            field=models.PositiveIntegerField(help_text="The game's version once this move was applied."),
        ),
        migrations.AlterField(
            model_name="change",
            name="squares",
            field=models.JSONField(help_text="What it changed: {square: [before, after]}."),
        ),
        migrations.AlterField(
            model_name="game",
            name="history_at",
            field=models.PositiveIntegerField(default=0, help_text="How many edits Undo could take back."),
        ),
        migrations.AlterField(
            model_name="game",
            name="history_end",
            field=models.PositiveIntegerField(default=0, help_text="Those, and the edits that Redo offers."),
        ),
        migrations.AlterField(
            model_name="game",
            name="version",
            field=models.PositiveIntegerField(default=0, help_text="Goes up with every move."),
        ),
        migrations.AddIndex(
            model_name="change",
            index=models.Index(fields=["game", "stack", "stacked_at"], name="stacks"),
        ),
    ]

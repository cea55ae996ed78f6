from django.db import migrations, models

HELP = "Made to an earlier standard, so it is dealt only after the others."


class Migration(migrations.Migration):
    dependencies = [("game", "0003_stack_the_changes")]

    operations = [
        # The first default marks every puzzle that is already there.
        migrations.AddField("storedpuzzle", "superseded", models.BooleanField(default=True, help_text=HELP)),
        migrations.AlterField(
            "storedpuzzle", "superseded", models.BooleanField(default=False, help_text=HELP)
        ),
        migrations.RemoveIndex("storedpuzzle", "shelf"),
        migrations.AddIndex(
            "storedpuzzle",
            models.Index(
                condition=models.Q(in_stock=True),
                fields=["width", "height", "biggest_room", "difficulty", "superseded", "id"],
                name="shelf",
            ),
        ),
    ]

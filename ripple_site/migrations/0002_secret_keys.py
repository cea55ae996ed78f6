from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("ripple_site", "0001_initial")]

    operations = [
        migrations.CreateModel(
            name="SecretKey",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("value", models.TextField(unique=True)),
            ],
        ),
    ]

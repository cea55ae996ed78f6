from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("ripple_site", "0002_secret_keys")]

    operations = [
        migrations.AlterModelTable("Tally", "ripple_site_tally"),
        migrations.RenameModel("Tally", "Usage"),
    ]

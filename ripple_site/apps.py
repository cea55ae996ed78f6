from django.apps import AppConfig
from django.db.backends.signals import connection_created

from ripple_site.database import refuse_later_release, set_up_unpooled


class SiteConfig(AppConfig):
    name = "ripple_site"

    def ready(self) -> None:
        connection_created.connect(set_up_unpooled)
        connection_created.connect(refuse_later_release)

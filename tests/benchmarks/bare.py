"""The yardstick for a move: a Django view that does nothing, with no middleware and no database."""

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.http import HttpResponse
from django.urls import path

REPLY = '<div data-news="{&quot;version&quot;:0,&quot;head&quot;:null}"></div>'


def nothing(request, anything):
    request.POST.get("moves")
    return HttpResponse(REPLY, headers={"Content-Length": len(REPLY)})


settings.configure(ROOT_URLCONF=__name__, ALLOWED_HOSTS=["*"])
urlpatterns = [path("<path:anything>", nothing)]
application = get_wsgi_application()

from django.http import HttpRequest
from django_htmx.middleware import HtmxDetails


class Request(HttpRequest):
    """For annotations: a request as django-htmx's middleware leaves it."""

    htmx: HtmxDetails

"""Which language a request is answered in, and the switch. docs/languages.md has the order."""

from collections.abc import Callable
from urllib.parse import urlsplit

from django.conf import settings
from django.core.exceptions import BadRequest, PermissionDenied
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.utils import translation
from django.utils.cache import patch_vary_headers
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

PARAMETER = "lang"
_HEADER = "Ripple-Language"
"""An open page names its own language, and so keeps to it when another tab switches."""
_NAMED = "ripple.language"

_Handler = Callable[[HttpRequest], HttpResponse]


def in_the_visitors_language(get_response: _Handler) -> _Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        has_one = f"{PARAMETER}=" in request.META.get("QUERY_STRING", "")
        named = request.META[_NAMED] = _ours(request.GET.get(PARAMETER)) if has_one else None
        language = (
            named
            or _ours(request.META.get("HTTP_RIPPLE_LANGUAGE"))
            or translation.get_language_from_request(request)
        )
        if request.path.startswith("/admin/"):
            language = settings.LANGUAGE_CODE
        with translation.override(language):
            response = get_response(request)
        if response.get("Content-Type") != "image/png":
            response["Content-Language"] = language
            if not named:
                patch_vary_headers(response, ["Accept-Language", "Cookie", _HEADER])
        return response

    return middleware


def named_in_address(request: HttpRequest) -> str | None:
    return request.META.get(_NAMED)


def query_for(language: str) -> str:
    return f"{PARAMETER}={tag_of(language)}"


def tag_of(language: str) -> str:
    """A language's tag, as addresses and search engines know it. Our English is for every country."""
    return "en" if language == settings.LANGUAGE_CODE else language


# The guide is the same for everyone, so it has no token to send.
@csrf_exempt
@require_POST
def switch(request: HttpRequest) -> HttpResponse:
    if request.headers.get("Sec-Fetch-Site", "same-origin") != "same-origin":
        raise PermissionDenied
    if not (language := _ours(request.POST.get("language"))):
        raise BadRequest
    response = HttpResponse(status=204) if "HX-Request" in request.headers else redirect(_way_back(request))
    response.set_cookie(
        settings.LANGUAGE_COOKIE_NAME,
        language,
        settings.LANGUAGE_COOKIE_AGE,
        secure=settings.HTTPS,
        samesite="Lax",
    )
    return response


def _way_back(request: HttpRequest) -> str:
    """The page that was showing, without any language of its own."""
    address = request.headers.get("Referer", "")
    if "://" not in address or not url_has_allowed_host_and_scheme(address, {request.get_host()}):
        return "/"
    parts = urlsplit(address)
    query = QueryDict(parts.query, mutable=True)
    query.pop(PARAMETER, None)
    return parts._replace(query=query.urlencode()).geturl()


def _ours(code: str | None) -> str | None:
    try:
        return translation.get_supported_language_variant(code.lower()) if code else None
    except LookupError:
        return None

"""Error pages. They touch no database, and htmx gets the bare sentence, which the page then shows."""

import math
from typing import cast

from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import render
from django.utils.functional import Promise
from django.utils.translation import gettext, ngettext

from solver.language import sentences
from solver.views.request import Request


def problem(request: HttpRequest, status: int, title: str, message: str) -> HttpResponse:
    if cast(Request, request).htmx:
        return HttpResponse(message, content_type="text/plain; charset=utf-8", status=status)
    return render(
        request, "problem.html", {"status": status, "title": title, "message": message}, status=status
    )


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    return problem(
        request,
        400,
        gettext("That didn’t make sense"),
        gettext("We couldn’t read that request. Go back and try again."),
    )


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return problem(request, 403, gettext("That isn’t allowed"), gettext("This page isn’t open to you."))


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    get_token(request)  # If the cookie was cleared, an open page gets another, and its next try works.
    message = gettext(
        "We couldn’t tell that this came from you. Allow cookies for this site, reload and try again."
    )
    return problem(request, 403, gettext("Please try that again"), message)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    message = gettext(
        "There is nothing at this address. If it was a game, it was removed, or is another browser’s."
    )
    return problem(request, 404, gettext("Nothing here"), message)


def server_error(request: HttpRequest) -> HttpResponse:
    return problem(
        request,
        500,
        gettext("Something went wrong"),
        gettext("The fault is ours, and it has been logged. Please try again."),
    )


def too_many(request: HttpRequest, complaint: Promise, wait: float) -> HttpResponse:
    message = sentences(str(complaint), _try_again_in(seconds := math.ceil(wait)))
    response = problem(request, 429, gettext("Time for a short break"), message)
    response["Retry-After"] = str(seconds)
    return response


def _try_again_in(seconds: int) -> str:
    if seconds <= 90:
        return ngettext(
            "Please try again in {count} second.", "Please try again in {count} seconds.", seconds
        ).format(count=seconds)
    minutes = math.ceil(seconds / 60)
    return ngettext(
        "Please try again in {count} minute.", "Please try again in {count} minutes.", minutes
    ).format(count=minutes)


def try_again(request: HttpRequest, message: str) -> HttpResponse:
    response = problem(request, 503, gettext("Back in a moment"), message)
    response["Retry-After"] = "5"
    return response

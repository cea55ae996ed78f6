"""A published puzzle's page, picture and print. Its setter also sees there how it has gone down."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_POST, require_safe

from game.http import require_page
from game.models import Game, Player, Publication
from game.players import identity
from game.printing.downloads import Printed
from game.printing.titles import printable
from game.printing.views import print_chosen
from game.setting.reception import reception_of
from game.starting.games import open_game, start_game
from game.starting.views import TITLE_FONT
from game.transactions import write_transaction
from solver.board.model import Board
from solver.board.png import to_png
from solver.board.scenes import Scene
from solver.views.request import Request


def of_a_publication(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Give a view the publication. Once it is withdrawn, only its setter sees anything of it."""

    @wraps(view)
    def found(request: Request, key: str) -> HttpResponse:
        publication = Publication.objects.select_related("puzzle").filter(key=key).first()
        if publication and (
            not publication.withdrawn_by or publication.player == identity.player_of(request)
        ):
            response = view(request, publication)
        else:
            response = _absent(request, publication)
        response["X-Robots-Tag"] = "noindex"
        return response

    return found


@require_page
@of_a_publication
def page(request: Request, publication: Publication) -> HttpResponse:
    player, stored = identity.player_of(request), publication.puzzle

    def own_game(player: Player | None) -> Game | None:
        return player.games.filter(publication=publication, finished=None).last() if player else None

    def own_or_new(player: Player) -> Game:
        is_trial = player.pk == publication.player_id
        fields = {"publication": publication, "is_trial": is_trial, "is_credited": is_trial}
        return own_game(player) or start_game(player, stored, **fields)

    if request.method == "POST":
        return open_game(request, own_or_new)
    board = Board(stored.parsed, gettext("The puzzle, {kind}").format(kind=stored))
    context: dict[str, Any] = {
        "publication": publication,
        "stored": stored,
        "board": board,
        "own": own_game(player),
    }
    if player and player.pk == publication.player_id:
        context |= _for_its_setter(publication)
    return render(request, "setting/published.html", context)


@require_safe
@of_a_publication
def picture(request: Request, publication: Publication) -> HttpResponse:
    """For the preview of its link, which has the title as text too."""
    title = printable(publication.title) or str(publication.puzzle)
    image = to_png(publication.puzzle.parsed, title, TITLE_FONT)
    return HttpResponse(image, content_type="image/png", headers={"Cache-Control": "private, max-age=3600"})


@require_page
@of_a_publication
def print_page(request: Request, publication: Publication) -> HttpResponse:
    return print_chosen(
        request, publication.title, [Printed(publication.puzzle, publication)], publication.get_absolute_url()
    )


@require_POST
def withdraw(request: Request, key: str) -> HttpResponse:
    """Or with `put_back`, the reverse. What an admin has withdrawn stays so."""
    publication = get_object_or_404(Publication, key=key, player__devices=identity.device_digest(request))
    with write_transaction():
        own_word = Publication.objects.filter(pk=publication.pk).exclude(withdrawn_by="admin")
        own_word.update(withdrawn_by="" if "put_back" in request.POST else "setter")
    return redirect(publication)


def _for_its_setter(publication: Publication) -> dict[str, Any]:
    puzzle, reception = publication.puzzle.parsed, reception_of(publication)
    most = max(reception.stalls.values(), default=1)
    scene = Scene(puzzle).heat({square: count / most for square, count in reception.stalls.items()})
    for square, count in reception.stalls.items():
        scene.badge(square, count, "link")
    return {
        "reception": reception,
        "stall_board": Board(puzzle, gettext("Where solvers stalled"), scene=scene.svg()),
        "stalls": [(puzzle.name(square), count) for square, count in reception.stalls.most_common(3)],
    }


def _absent(request: Request, publication: Publication | None) -> HttpResponse:
    if publication:
        title, status = gettext("This puzzle has been withdrawn"), 410
        message = gettext("If you had begun it, your game is still in My games.")
    else:
        title, status = gettext("No such puzzle"), 404
        message = gettext(
            "We have no puzzle at this link. It may be mistyped, or its puzzle may have been deleted."
        )
    return render(
        request, "problem.html", {"status": status, "title": title, "message": message}, status=status
    )

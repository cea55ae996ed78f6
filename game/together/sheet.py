"""The Solve together sheet: the link, a nickname, and who is there."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from game.http import qr_code, row_number
from game.models import Game, Party, Seat, new_game_key
from game.play import protocol
from game.players import identity
from game.saving.deliveries import Reason
from game.together import seating
from game.together.forms import NicknameForm
from game.transactions import write_transaction


@require_POST
def sheet(request: HttpRequest, key: str) -> HttpResponse:
    """Do what `do` says, if the player may, and show the sheet as it then stands."""
    do = request.POST.get("do")
    form = NicknameForm(request.POST if do == "rename" else None)
    if not (game := identity.game_of(request, key)):
        return protocol.refused(Reason.MISSING)
    with write_transaction():
        own = seating.found_party(game) if do == "invite" and not game.finished else game.seat
        seats = seating.seats_locked(own.party) if own else []
        if own and own in seats:
            _act(do, own, seats, form, row_number(request.POST.get("seat")))
    return render(request, "together/sheet.html", _context(request, game, form))


def _act(do: str | None, own: Seat, seats: list[Seat], form: NicknameForm, named: int) -> None:
    others, party = [seat for seat in seats if seat != own], Party.objects.filter(pk=own.party_id)
    if form.is_valid() and form.is_free_among(others):
        own.party.seats.filter(pk=own.pk).update(**form.cleaned_data)
    elif do == "leave":
        seating.unseat(own)
    elif own != seats[0]:
        return
    elif do == "stop":
        party.update(token=None)
        party.over().delete()
    elif do == "new-link":
        party.filter(token=None).update(token=new_game_key())
    elif do == "remove" and (removed := next((seat for seat in others if seat.pk == named), None)):
        party.exclude(token=None).update(token=new_game_key())  # Or they could come straight back.
        seating.unseat(removed)


def _context(request: HttpRequest, game: Game, form: NicknameForm) -> dict[str, object]:
    if not (own := Seat.objects.filter(game=game).select_related("party").first()):
        return {"game": game}
    seats = list(own.party.seats.all())
    link = own == seats[0] and own.party.token and request.build_absolute_uri(own.party.get_absolute_url())
    return {
        "game": game,
        "own": own,
        "seats": seats,
        "is_host": own == seats[0],
        "link": link,
        "picture": link and qr_code(link),
        "form": form if form.errors else NicknameForm(initial={"nickname": own.nickname}),
        "did": request.POST.get("do"),
    }

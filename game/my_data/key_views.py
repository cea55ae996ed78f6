"""Making a key, using it on another device, and signing out."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.safestring import mark_safe
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from game.http import qr_code, reaches_other_devices, require_page
from game.models import Device, Player
from game.my_data import belongings
from game.my_data.forms import KeyForm
from game.my_data.views import as_a_newcomer
from game.players import identity, keys
from game.transactions import write_transaction


@require_page
@never_cache
def my_key(request: HttpRequest) -> HttpResponse:
    if not (player := identity.player_of(request)):
        return redirect("use_key")
    if request.method == "POST":
        return _make_key(request, player)
    context = {"has_key": player.keys.exists(), "has_other_devices": player.devices.count() > 1}
    if not (key := keys.held_by(request, player)):
        return render(request, "my_data/key.html", context)
    address = request.build_absolute_uri(reverse("use_key"))
    link = f"{address}#{keys.grouped(key)}"  # What follows the # is in no request, and so in no log.
    code = reaches_other_devices(request) and qr_code(link)
    shown = {"key": keys.grouped(key), "address": address, "code": code and mark_safe(code)}
    return keys.hold(render(request, "my_data/key.html", context | shown), key)


@require_page
@never_cache
def use_key(request: HttpRequest) -> HttpResponse:
    form = KeyForm(request.POST if request.method == "POST" else None)
    player = identity.player_of(request)
    context = {"form": form, "player": player}
    if not (form.is_valid() and (owner := keys.owner_of(key := form.cleaned_data["key"]))):
        return render(request, "my_data/use_key.html", context)
    if "save" in request.POST and player == owner:
        messages.info(request, gettext("If your browser did not offer to save it, copy it or print it."))
        return redirect("key")
    is_a_join = player and player != owner and Player.objects.filter(belongings.has_work(), pk=player.pk)
    if is_a_join and "join" not in request.POST:
        return render(request, "my_data/join.html", context | {"owner": owner, "key": key})
    with write_transaction():
        owner = get_object_or_404(Player.objects.select_for_update(), pk=owner.pk)  # First, for a double tap.
        if (here := identity.enrol(request)) != owner:
            belongings.join(owner, here)
    messages.success(request, gettext("Your games and progress are on this device."))
    return keys.hold(identity.remember(request, redirect("my_games")), key)


@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    player = identity.player_of(request)
    if player and not player.keys.exists():  # There would be no way back.
        return redirect("key")
    with write_transaction():
        Device.objects.filter(digest=identity.device_digest(request)).delete()
    messages.success(request, gettext("This device is signed out. Your key brings everything back."))
    return as_a_newcomer(forgetting="games")


def _make_key(request: HttpRequest, player: Player) -> HttpResponse:
    """Give the player a key. One that they have is replaced only when that is asked for."""
    key = keys.new_key(request)
    with write_transaction():
        others = identity.enrol(request).keys.exclude(digest=identity.digest_of(key))
        if "replace" in request.POST:
            others.delete()
            messages.success(request, gettext("This is your new key. The old one no longer works."))
        elif others.exists():
            return redirect("key")
        player.keys.get_or_create(digest=identity.digest_of(key))
        if "sign_out_others" in request.POST:
            player.devices.exclude(digest=identity.device_digest(request)).delete()
            messages.success(request, gettext("Your other devices are signed out."))
    return keys.hold(redirect("key"), key)

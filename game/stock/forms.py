from statistics import mode
from typing import Any

from crispy_forms.helper import FormHelper
from django import forms
from django.utils.text import capfirst
from django.utils.translation import gettext, gettext_lazy

from game.models import Player, StoredPuzzle
from solver.engine.techniques import Difficulty
from solver.generator.shelves import BIGGEST_ROOMS, DIFFICULTIES, SHELVES, Shelf
from solver.language import listed
from solver.words.kinds import difficulty_name

FIRST_CHOICE = {"size": 6, "biggest_room": 5, "difficulty": Difficulty.EASY.value}
USUAL = {"usual": 1}
_RECENT_GAMES = 10


def _size_value(width: int, height: int) -> int | str:
    """A size as the form posts it and a last choice keeps it: 8 for 8×8, and "18x10"."""
    return width if width == height else f"{width}x{height}"


_SIZES = {str(_size_value(*size)): size for size in BIGGEST_ROOMS}


def usual_choice(player: Player | None) -> dict[str, Any]:
    """What the player last chose. If they never have, the kind that they have lately played most."""
    if not player or player.last_choice:
        return player.last_choice if player else FIRST_CHOICE
    lately = player.games.on_record().select_related("puzzle").order_by("-id")[:_RECENT_GAMES]
    shelves = [game.puzzle.shelf for game in lately if game.puzzle.shelf in SHELVES]
    return choice_of(mode(shelves)) if shelves else FIRST_CHOICE


def shelf_of(choice: dict[str, Any]) -> Shelf:
    return Shelf(*_SIZES[str(choice["size"])], choice["biggest_room"], Difficulty(choice["difficulty"]))


def choice_like(stored: StoredPuzzle) -> dict[str, Any]:
    """The form's fields for another from the same shelf. With no such shelf, it asks for the usual."""
    return choice_of(stored.shelf) if stored.shelf in SHELVES else USUAL


def choice_of(shelf: Shelf) -> dict[str, Any]:
    size = _size_value(shelf.width, shelf.height)
    return {"size": size, "biggest_room": shelf.biggest_room, "difficulty": shelf.difficulty.value}


class SizeChips(forms.RadioSelect):
    """The sizes, each with its biggest rooms, so that the page offers only shelves that exist."""

    def create_option(self, name: str, value: Any, *args: Any, **kwargs: Any) -> dict[str, Any]:
        option = super().create_option(name, value, *args, **kwargs)
        option["attrs"]["data-rooms"] = " ".join(map(str, BIGGEST_ROOMS[_SIZES[value]]))
        return option


class ChipsForm(forms.Form):
    helper = FormHelper()
    helper.form_tag = False
    helper.field_class = "chips"


class ShelfForm(ChipsForm):
    size = forms.TypedChoiceField(
        label=gettext_lazy("Size"),
        choices=[(value, f"{width}×{height}") for value, (width, height) in _SIZES.items()],
        coerce=lambda value: _size_value(*_SIZES[value]),
        widget=SizeChips,
    )
    biggest_room = forms.TypedChoiceField(
        label=gettext_lazy("Biggest room"),
        choices=[(room, room) for room in sorted({shelf.biggest_room for shelf in SHELVES})],
        coerce=int,
        widget=forms.RadioSelect,
    )
    difficulty = forms.TypedChoiceField(
        label=gettext_lazy("Difficulty"),
        choices=lambda: [(level.value, capfirst(difficulty_name(level))) for level in DIFFICULTIES],
        coerce=Difficulty,
        widget=forms.RadioSelect,
    )

    def clean_biggest_room(self) -> int:
        size, room = _SIZES.get(str(self.cleaned_data.get("size"))), int(self.cleaned_data["biggest_room"])
        if size and room not in BIGGEST_ROOMS[size]:
            problem = gettext("At {width}×{height}, the biggest room can be {choices}.")
            choices = listed(BIGGEST_ROOMS[size], "or")
            raise forms.ValidationError(problem.format(width=size[0], height=size[1], choices=choices))
        return room

    def shelf(self) -> Shelf:
        return shelf_of(self.cleaned_data)

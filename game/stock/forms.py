from typing import Any

from crispy_forms.helper import FormHelper
from django import forms
from django.utils.text import capfirst
from django.utils.translation import gettext, gettext_lazy

from game.models import Player, StoredPuzzle
from solver.engine.techniques import Difficulty
from solver.generator.shelves import BIGGEST_ROOMS, DIFFICULTIES, SHELVES, SIZES, Shelf, biggest_rooms_for
from solver.language import listed
from solver.words.kinds import difficulty_name

FIRST_CHOICE = {"size": 6, "biggest_room": 5, "difficulty": Difficulty.EASY.value}


def last_choice(player: Player | None) -> dict[str, Any]:
    return player.last_choice if player and player.last_choice else FIRST_CHOICE


def choice_like(stored: StoredPuzzle) -> dict[str, Any]:
    """The form's fields for another from the same shelf, if there is such a shelf."""
    if stored.shelf not in SHELVES:
        return FIRST_CHOICE
    return {"size": stored.width, "biggest_room": stored.biggest_room, "difficulty": stored.difficulty}


class BiggestRoomChips(forms.RadioSelect):
    """Each choice names the sizes that have it, so that the page can offer only shelves that exist."""

    def create_option(self, name: str, value: Any, *args: Any, **kwargs: Any) -> dict[str, Any]:
        option = super().create_option(name, value, *args, **kwargs)
        option["attrs"]["data-sizes"] = " ".join(str(s) for s in SIZES if value in biggest_rooms_for(s))
        return option


class ChipsForm(forms.Form):
    helper = FormHelper()
    helper.form_tag = False
    helper.field_class = "chips"


class ShelfForm(ChipsForm):
    size = forms.TypedChoiceField(
        label=gettext_lazy("Size"),
        choices=[(size, f"{size}×{size}") for size in SIZES],
        coerce=int,
        widget=forms.RadioSelect,
    )
    biggest_room = forms.TypedChoiceField(
        label=gettext_lazy("Biggest room"),
        choices=[(room, room) for room in BIGGEST_ROOMS],
        help_text=gettext_lazy("4 is for grids up to 8×8, and 8 and 9 for 8×8 and up."),
        coerce=int,
        widget=BiggestRoomChips,
    )
    difficulty = forms.TypedChoiceField(
        label=gettext_lazy("Difficulty"),
        choices=lambda: [(level.value, capfirst(difficulty_name(level))) for level in DIFFICULTIES],
        coerce=Difficulty,
        widget=forms.RadioSelect,
    )

    def clean_biggest_room(self) -> int:
        size, room = self.cleaned_data.get("size"), int(self.cleaned_data["biggest_room"])
        if size and room not in biggest_rooms_for(size):
            choices = listed(biggest_rooms_for(size), "or")
            problem = gettext("At {size}×{size}, the biggest room can be {choices}.")
            raise forms.ValidationError(problem.format(size=size, choices=choices))
        return room

    def shelf(self) -> Shelf:
        data = self.cleaned_data
        return Shelf(data["size"], data["size"], data["biggest_room"], data["difficulty"])

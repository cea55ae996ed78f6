from typing import Any

from crispy_forms.helper import FormHelper
from django import forms

from game.models import Player
from game.models import StoredPuzzle
from game.printing.pdf import PAGE_SIZES
from game.printing.pdf import PER_PAGE
from solver.engine.techniques import Difficulty
from solver.generator.shelves import BIGGEST_ROOMS
from solver.generator.shelves import DIFFICULTIES
from solver.generator.shelves import SHELVES
from solver.generator.shelves import SIZES
from solver.generator.shelves import Shelf
from solver.generator.shelves import biggest_rooms_for
from solver.words.steps import listed

FIRST_CHOICE = {"size": 6, "biggest_room": 5, "difficulty": Difficulty.EASY.value}
LARGEST_BOOKLET = 60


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
        choices=[(size, f"{size}×{size}") for size in SIZES], coerce=int, widget=forms.RadioSelect
    )
    biggest_room = forms.TypedChoiceField(
        choices=[(room, room) for room in BIGGEST_ROOMS],
        help_text="4 is for grids up to 8×8, and 8 and 9 for 8×8 and up.",
        coerce=int,
        widget=BiggestRoomChips,
    )
    difficulty = forms.TypedChoiceField(
        choices=[(level.value, level.title()) for level in DIFFICULTIES],
        coerce=Difficulty,
        widget=forms.RadioSelect,
    )

    def clean_biggest_room(self) -> int:
        size, room = self.cleaned_data.get("size"), int(self.cleaned_data["biggest_room"])
        if size and room not in biggest_rooms_for(size):
            choices = listed(biggest_rooms_for(size), "or")
            raise forms.ValidationError(f"At {size}×{size}, the biggest room can be {choices}.")
        return room

    def shelf(self) -> Shelf:
        data = self.cleaned_data
        return Shelf(data["size"], data["size"], data["biggest_room"], data["difficulty"])


class PaperForm(ChipsForm):
    paper = forms.ChoiceField(
        choices=[(name, name) for name in PAGE_SIZES], initial="A4", widget=forms.RadioSelect
    )
    per_page = forms.TypedChoiceField(
        label="Puzzles to a page",
        help_text="Above 10×10, choose 1 or 2 to leave space for notes.",
        choices=[(count, count) for count in PER_PAGE],
        coerce=int,
        initial=1,
        widget=forms.RadioSelect,
    )
    answers = forms.BooleanField(label="Add the answers, on pages of their own", initial=True, required=False)


class BookletForm(PaperForm, ShelfForm):
    count = forms.IntegerField(label="How many puzzles", min_value=1, max_value=LARGEST_BOOKLET, initial=4)

    field_order = ["size", "biggest_room", "difficulty", "count"]

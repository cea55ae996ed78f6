from typing import Any

from django import forms
from django.utils.text import capfirst
from django.utils.translation import gettext, gettext_lazy

from game.fields import OneLineField
from game.models import Publication
from game.setting.drawings import LONGEST_SIDE, SHORTEST_SIDE, Drawing, drawing_in
from solver.engine.techniques import Difficulty
from solver.generator.shelves import DIFFICULTIES
from solver.generator.symmetry import Symmetry
from solver.generator.wishes import Wishes
from solver.views.forms import FieldsOnlyForm
from solver.words.kinds import difficulty_name

BIGGEST_ROOMS = range(4, 10)
_SIDE: dict[str, Any] = {"min_value": SHORTEST_SIDE, "max_value": LONGEST_SIDE}


class SizeForm(FieldsOnlyForm):
    width = forms.IntegerField(label=gettext_lazy("Width"), **_SIDE)
    height = forms.IntegerField(label=gettext_lazy("Height"), **_SIDE)


class DrawingForm(FieldsOnlyForm):
    drawing = forms.CharField(widget=forms.HiddenInput)

    def clean_drawing(self) -> Drawing:
        try:
            return drawing_in(self.cleaned_data["drawing"])
        except ValueError:
            raise forms.ValidationError(gettext("We couldn’t read that drawing. Reload the page.")) from None


class SaveForm(DrawingForm):
    stamp = forms.RegexField(r"^[0-9A-Za-z]{1,32}:[0-9]{1,9}\Z")
    base = forms.RegexField(r"^[0-9A-Za-z]{1,32}:[0-9]{1,9}\Z", required=False)


class WishesForm(DrawingForm):
    givens = forms.ChoiceField(
        label=gettext_lazy("Givens"),
        choices=[
            (Symmetry.HALF_TURN.value, gettext_lazy("Add some, alike when turned round")),
            (Symmetry.LEFT_RIGHT.value, gettext_lazy("Add some, mirrored left to right")),
            (Symmetry.TOP_BOTTOM.value, gettext_lazy("Add some, mirrored top to bottom")),
            (Symmetry.NONE.value, gettext_lazy("Add some, anywhere")),
            ("mine", gettext_lazy("Only my pattern and numbers")),
            ("no-givens", gettext_lazy("None at all")),
        ],
    )
    difficulty = forms.TypedChoiceField(
        label=gettext_lazy("Difficulty"),
        choices=lambda: [(level.value, capfirst(difficulty_name(level))) for level in DIFFICULTIES],
        coerce=Difficulty,
        initial=Difficulty.MEDIUM.value,
    )
    biggest_room = forms.TypedChoiceField(
        label=gettext_lazy("Biggest room to add"),
        choices=[(n, n) for n in BIGGEST_ROOMS],
        coerce=int,
        initial=6,
    )

    def clean(self) -> None:
        if self.errors:
            return
        if not self.wishes.sketch.whole.squares:
            raise forms.ValidationError(gettext("Every square is a hole."))
        if self.cleaned_data["givens"] == "no-givens" and self.wishes.given_squares:
            raise forms.ValidationError(gettext("You ask for no givens, but have marked or written some."))

    @property
    def wishes(self) -> Wishes:
        data = self.cleaned_data
        symmetry = Symmetry(data["givens"]) if data["givens"] in list(Symmetry) else None
        return Wishes(data["drawing"].mine, data["difficulty"], data["biggest_room"], symmetry)


class PublishForm(DrawingForm):
    title = OneLineField(gettext_lazy("Title"), Publication.LONGEST_TITLE, required=True)
    author = OneLineField(gettext_lazy("Your name"), Publication.LONGEST_NAME)
    line = OneLineField(gettext_lazy("A line for solvers"), Publication.LONGEST_LINE)

import unicodedata
from typing import Any

from django import forms
from django.utils.text import capfirst, format_lazy
from django.utils.translation import gettext, gettext_lazy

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


class _Words(forms.CharField):
    """One line, in any script."""

    def __init__(self, label: Any, most: int, *, required: bool = False) -> None:
        help_text = format_lazy(gettext_lazy("Up to {most} characters."), most=most)
        widget = forms.TextInput({"dir": "auto"})
        super().__init__(label=label, max_length=most, required=required, help_text=help_text, widget=widget)

    def to_python(self, value: Any) -> str:
        text = unicodedata.normalize("NFC", " ".join(str(value or "").split()))
        return "".join(each for each in text if unicodedata.category(each) != "Cc")


class PublishForm(DrawingForm):
    title = _Words(gettext_lazy("Title"), Publication.LONGEST_TITLE, required=True)
    author = _Words(gettext_lazy("Your name"), Publication.LONGEST_NAME)
    line = _Words(gettext_lazy("A line for solvers"), Publication.LONGEST_LINE)

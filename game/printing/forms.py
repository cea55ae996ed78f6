from collections.abc import Sequence
from typing import Any

from django import forms
from django.template.defaultfilters import floatformat
from django.utils.functional import lazy
from django.utils.text import format_lazy
from django.utils.translation import get_language, gettext, gettext_lazy, pgettext_lazy

from game.printing.layout import PER_PAGE, SMALLEST_SQUARE_MM, Size
from game.printing.orders import Order
from game.printing.titles import LONGEST_TITLE, first_unprintable, tidied
from game.stock.forms import ChipsForm, ShelfForm, choice_of

LARGEST_BOOKLET = 60


class LayoutForm(ChipsForm):
    paper = forms.ChoiceField(
        label=gettext_lazy("Paper"),
        choices=[("A4", gettext_lazy("A4")), ("Letter", pgettext_lazy("paper size", "Letter"))],
        initial="A4",
        widget=forms.RadioSelect,
    )
    per_page = forms.TypedChoiceField(
        label=gettext_lazy("Puzzles to a page"),
        help_text=format_lazy(
            gettext_lazy(
                "Large grids go fewer to a page, sideways or in parts, to leave {side} mm to write in."
            ),
            side=lazy(floatformat, str)(SMALLEST_SQUARE_MM),
        ),
        choices=[(count, count) for count in PER_PAGE],
        coerce=int,
        initial=1,
        widget=forms.RadioSelect,
    )


class FitForm(LayoutForm):
    """Asks how a grid of any size would print."""

    size = forms.RegexField(r"^[1-9][0-9]?(x[1-9][0-9]?)?$")

    def clean_size(self) -> Size:
        width, _, height = self.cleaned_data["size"].partition("x")
        return int(width), int(height or width)


class PaperForm(LayoutForm):
    title = forms.CharField(
        label=gettext_lazy("Title"),
        max_length=LONGEST_TITLE,
        required=False,
        widget=forms.TextInput({"placeholder": gettext_lazy("Ripple Effect")}),
    )
    name_line = forms.BooleanField(label=gettext_lazy("Add a line for a name"), required=False)
    rules = forms.BooleanField(
        label=gettext_lazy("Start with the rules and a worked example"), required=False
    )
    answers = forms.BooleanField(
        label=gettext_lazy("Add the answers, on pages of their own"), initial=True, required=False
    )
    no_codes = forms.BooleanField(label=gettext_lazy("Leave out the QR codes"), required=False)
    no_coordinates = forms.BooleanField(
        label=gettext_lazy("Leave out the letters and numbers that name the squares"), required=False
    )

    def clean_title(self) -> str:
        title = tidied(self.cleaned_data["title"])
        if character := first_unprintable(title):
            problem = gettext("We can’t print “{character}” ({code}). Please leave it out of the title.")
            raise forms.ValidationError(problem.format(character=character, code=f"U+{ord(character):04X}"))
        return title

    def clean(self) -> None:
        # On a phone the form is long, and the error would be out of sight.
        for name in list(self.errors)[:1]:
            self.fields[name].widget.attrs["autofocus"] = True

    def options(self) -> dict[str, Any]:
        """The choices that `download` takes."""
        chosen = {name: self.cleaned_data[name] for name in PaperForm.base_fields}
        return chosen | {"language": get_language(), "as_pictures": "as_pictures" in self.data}


class ChoiceForm(ShelfForm):
    """The one way to choose several puzzles of the stock, for a booklet or a set."""

    count = forms.IntegerField(
        label=gettext_lazy("How many puzzles"), min_value=1, max_value=LARGEST_BOOKLET, initial=4
    )
    climb = forms.BooleanField(
        label=gettext_lazy("Start small and easy, and climb to this size and difficulty"), required=False
    )

    def order(self, name: str, options: dict[str, Any], had: Sequence[int]) -> Order:
        data = self.cleaned_data
        return Order(name, options, choice_of(self.shelf()), data["count"], data["climb"], had)


class BookletForm(PaperForm, ChoiceForm):
    pass

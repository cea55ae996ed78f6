from django import forms
from django.utils.translation import gettext_lazy, pgettext_lazy

from game.printing.pdf import PER_PAGE
from game.stock.forms import ChipsForm, ShelfForm

LARGEST_BOOKLET = 60


class PaperForm(ChipsForm):
    paper = forms.ChoiceField(
        label=gettext_lazy("Paper"),
        choices=[("A4", gettext_lazy("A4")), ("Letter", pgettext_lazy("paper size", "Letter"))],
        initial="A4",
        widget=forms.RadioSelect,
    )
    per_page = forms.TypedChoiceField(
        label=gettext_lazy("Puzzles to a page"),
        help_text=gettext_lazy("Above 10×10, choose 1 or 2 to leave space for notes."),
        choices=[(count, count) for count in PER_PAGE],
        coerce=int,
        initial=1,
        widget=forms.RadioSelect,
    )
    answers = forms.BooleanField(
        label=gettext_lazy("Add the answers, on pages of their own"), initial=True, required=False
    )


class BookletForm(PaperForm, ShelfForm):
    count = forms.IntegerField(
        label=gettext_lazy("How many puzzles"), min_value=1, max_value=LARGEST_BOOKLET, initial=4
    )

    field_order = ["size", "biggest_room", "difficulty", "count"]

from django import forms

from game.printing.pdf import PAGE_SIZES, PER_PAGE
from game.stock.forms import ChipsForm, ShelfForm

LARGEST_BOOKLET = 60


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

from typing import Any, Literal

from crispy_forms.helper import FormHelper
from django import forms
from django.utils.translation import gettext, gettext_lazy

from solver.engine.puzzle import MAX_SIDE, PuzzleError
from solver.formats import Reading
from solver.formats.pictures.seen import Outline
from solver.words.phrases import some_names
from solver.workers.jobs import read_source

BLANK_SIDE = 7
NO_ROOMS = gettext_lazy(
    "Draw the rooms first: drag across each room’s squares. Or paste a puzzle, or press Sample."
)


class FieldsOnlyForm(forms.Form):
    """A form that draws only its fields. The page has the form element and the buttons."""

    helper = FormHelper()
    helper.form_tag = False
    helper.disable_csrf = True


class SizeForm(FieldsOnlyForm):
    width = forms.IntegerField(label=gettext_lazy("Width"), min_value=1, max_value=MAX_SIDE)
    height = forms.IntegerField(label=gettext_lazy("Height"), min_value=1, max_value=MAX_SIDE)


class PuzzleForm(FieldsOnlyForm):
    """A file, else a paste, else what the editor holds. A valid form has a `reading`."""

    # Leading tabs are a spreadsheet's empty cells, so the text is not stripped.
    text = forms.CharField(
        label=gettext_lazy("Paste a link or a grid"),
        help_text=gettext_lazy("A puzz.link, Penpa+ or kanpen.net link, a saved file, or a grid as text."),
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 3, "spellcheck": "false", "autocapitalize": "off"}),
    )
    file = forms.FileField(
        label=gettext_lazy("Or choose a file"),
        help_text=gettext_lazy(
            "A photo, a screenshot or a PDF will do, and you can drop or paste one too. Pictures are read on "
            "our server and never stored."
        ),
        required=False,
    )

    reading: Reading
    source: Literal["editor", "paste"]
    """A file counts as a paste."""

    @property
    def our_givens(self) -> str:
        """The squares whose givens the editor took from us, and not from the player."""
        puzzle, named = self.reading.puzzle, set(self.data.get("ours", "").split())
        squares = [square for square in puzzle.squares if puzzle.name(square) in named]
        return some_names(puzzle, squares) if squares and self.source == "editor" else ""

    def clean(self) -> dict[str, Any] | None:
        if self.errors:
            return None
        file, text = self.cleaned_data["file"], self.cleaned_data["text"]
        drawing = self.data.get("drawing", "")
        field = "file" if file else "text" if text.strip() else None
        self.source = "paste" if field else "editor"
        if not (field or drawing):
            raise forms.ValidationError(NO_ROOMS)
        try:
            self.reading = read_source(file.read() if file else text if field else drawing)
        except PuzzleError as error:
            # All that can be wrong with a drawing is a patch too large to be a room.
            undrawn = gettext("Some rooms are still to be drawn. {problem}")
            self.add_error(field, str(error) if field else undrawn.format(problem=error))
        return None


class PictureForm(forms.Form):
    """A picture to read. `corners` is the x and y of each, in shares of the picture's width and height."""

    file = forms.FileField()
    page = forms.IntegerField(required=False)
    corners = forms.RegexField(r"^[01]\.\d{1,6}( [01]\.\d{1,6}){7}$", required=False)
    is_traced = forms.BooleanField(required=False)

    def clean_corners(self) -> Outline:
        shares = [min(1, float(share)) for share in self.cleaned_data["corners"].split()]
        return tuple(zip(shares[::2], shares[1::2], strict=True))

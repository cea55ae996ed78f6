"""Form fields for what a player calls something."""

import unicodedata
from typing import Any

from django import forms
from django.utils.text import format_lazy
from django.utils.translation import gettext, gettext_lazy

from solver.views.forms import FieldsOnlyForm


class OneLineField(forms.CharField):
    """One line, in any script."""

    def __init__(self, label: Any, most: int, *, required: bool = False) -> None:
        help_text = format_lazy(gettext_lazy("Up to {most} characters."), most=most)
        widget = forms.TextInput({"dir": "auto"})
        super().__init__(label=label, max_length=most, required=required, help_text=help_text, widget=widget)

    def to_python(self, value: Any) -> str:
        text = unicodedata.normalize("NFC", " ".join(str(value or "").split()))
        return "".join(each for each in text if unicodedata.category(each) != "Cc")


class BaseNicknameForm(FieldsOnlyForm):
    """A class and a party each give it their own `nickname` field."""

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        # Or a shared tablet would offer others'.
        self.fields["nickname"].widget.attrs["autocomplete"] = "off"

    def accept_unless(self, is_taken: bool) -> bool:
        if is_taken:
            self.add_error("nickname", gettext("That nickname is taken. Add a letter or a number."))
        return not is_taken

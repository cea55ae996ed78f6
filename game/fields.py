"""The form field for what a player calls something."""

import unicodedata
from typing import Any

from django import forms
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy


class OneLineField(forms.CharField):
    """One line, in any script."""

    def __init__(self, label: Any, most: int, *, required: bool = False) -> None:
        help_text = format_lazy(gettext_lazy("Up to {most} characters."), most=most)
        widget = forms.TextInput({"dir": "auto"})
        super().__init__(label=label, max_length=most, required=required, help_text=help_text, widget=widget)

    def to_python(self, value: Any) -> str:
        text = unicodedata.normalize("NFC", " ".join(str(value or "").split()))
        return "".join(each for each in text if unicodedata.category(each) != "Cc")

from django import forms
from django.utils.translation import gettext, gettext_lazy

from game.players import keys
from solver.views.forms import FieldsOnlyForm


class KeyForm(FieldsOnlyForm):
    """Takes a key. It looks like a sign-in form to a password manager."""

    key = forms.CharField(
        label=gettext_lazy("Your key"),
        max_length=500,
        error_messages={"required": gettext_lazy("Type or paste your key.")},
        widget=forms.PasswordInput(
            {"autocomplete": "current-password", "autocapitalize": "characters", "spellcheck": "false"},
            render_value=True,
        ),
    )

    def clean_key(self) -> str:
        key = keys.as_typed(self.cleaned_data["key"])
        if stray := next((letter for letter in key if letter not in keys.ALPHABET), None):
            message = gettext("A key never has “{letter}” in it. Look at that one again.")
            raise forms.ValidationError(message.format(letter=stray))
        if len(key) != keys.LENGTH:
            message = gettext("A key has {length} letters and digits, and this has {count}.")
            raise forms.ValidationError(message.format(length=keys.LENGTH, count=len(key)))
        if not keys.owner_of(key):
            raise forms.ValidationError(
                gettext("This key opens nothing. It is mistyped, or was replaced, or its games were deleted.")
            )
        return key

from collections.abc import Iterable
from typing import Any

from django.utils.translation import gettext, gettext_lazy

from game.fields import OneLineField
from game.models import Seat
from solver.views.forms import FieldsOnlyForm


class NicknameForm(FieldsOnlyForm):
    nickname = OneLineField(gettext_lazy("Nickname, if you like"), Seat.LONGEST_NICKNAME)

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["nickname"].widget.attrs["autocomplete"] = "off"

    def is_free_among(self, others: Iterable[Seat]) -> bool:
        taken = {str(name).casefold() for name in (*others, "You", gettext("You"))}
        if is_taken := self.cleaned_data["nickname"].casefold() in taken:
            self.add_error("nickname", gettext("That nickname is taken. Add a letter or a number."))
        return not is_taken

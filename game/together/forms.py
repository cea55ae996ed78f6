from collections.abc import Iterable

from django.utils.translation import gettext, gettext_lazy

from game.fields import BaseNicknameForm, OneLineField
from game.models import Seat


class NicknameForm(BaseNicknameForm):
    nickname = OneLineField(gettext_lazy("Nickname, if you like"), Seat.LONGEST_NICKNAME)

    def is_free_among(self, others: Iterable[Seat]) -> bool:
        taken = {str(name).casefold() for name in (*others, "You", gettext("You"))}
        return self.accept_unless(self.cleaned_data["nickname"].casefold() in taken)

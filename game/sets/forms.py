from django import forms
from django.db.models import QuerySet
from django.utils.translation import gettext, gettext_lazy

from game.fields import BaseNicknameForm, OneLineField
from game.models import Member, PuzzleSet
from game.players import keys
from game.sets.entries import CODE_LENGTH
from solver.formats.pictures.kinds import MAX_PAGES
from solver.views.forms import FieldsOnlyForm

Sharing = PuzzleSet.Sharing


class TitleForm(FieldsOnlyForm):
    title = OneLineField(gettext_lazy("Title"), PuzzleSet.LONGEST_TITLE, required=True)


class SharingForm(FieldsOnlyForm):
    sharing = forms.ChoiceField(
        label=gettext_lazy("Who can play it"),
        choices=[
            (Sharing.PRIVATE, gettext_lazy("Only me")),
            (Sharing.LINK, gettext_lazy("Anybody with its link")),
            (Sharing.CLASS, gettext_lazy("A class: ask for nicknames, and show me their progress")),
        ],
        widget=forms.RadioSelect,
    )


class EntryForm(FieldsOnlyForm):
    own_title = OneLineField(gettext_lazy("Title"), PuzzleSet.LONGEST_TITLE)


class LinksForm(FieldsOnlyForm):
    links = forms.CharField(
        label=gettext_lazy("One link on each line"),
        help_text=gettext_lazy("Links to puzzles here, or from puzz.link, Penpa+ or kanpen.net."),
        widget=forms.Textarea({"rows": 4, "spellcheck": "false", "autocapitalize": "off"}),
    )


class BookForm(FieldsOnlyForm):
    """Some pages of one file. `place` is the file's among several photos."""

    file = forms.FileField()
    first = forms.IntegerField(min_value=1, max_value=MAX_PAGES)
    last = forms.IntegerField(min_value=0, max_value=MAX_PAGES)
    place = forms.IntegerField(min_value=1, max_value=9999)


class NicknameForm(BaseNicknameForm):
    nickname = OneLineField(gettext_lazy("Nickname"), Member.LONGEST_NICKNAME, required=True)

    def is_free_among(self, others: QuerySet[Member]) -> bool:
        return self.accept_unless(others.filter(nickname__iexact=self.cleaned_data["nickname"]).exists())


class CodeForm(FieldsOnlyForm):
    code = forms.CharField(
        label=gettext_lazy("Class code"),
        widget=forms.TextInput(
            {"autocomplete": "off", "autocapitalize": "characters", "spellcheck": "false"}
        ),
    )

    def clean_code(self) -> PuzzleSet:
        if len(code := keys.as_typed(self.cleaned_data["code"])) != CODE_LENGTH:
            problem = gettext("A code has {length} letters and digits, and that has {count}.")
            raise forms.ValidationError(problem.format(length=CODE_LENGTH, count=len(code)))
        if not (found := PuzzleSet.objects.filter(code=code, sharing=Sharing.CLASS).first()):
            raise forms.ValidationError(gettext("No class has that code. Check it against the board."))
        return found

"""The lessons, by their part in an address, in the ladder's order."""

from typing import NamedTuple

from django.urls import reverse

from solver.engine.techniques import LADDER, Technique
from solver.words.techniques import WORDS, technique_anchor
from solver.words.techniques.record import TechniqueWords


class Lesson(NamedTuple):
    technique: Technique
    anchor: str
    words: TechniqueWords

    @property
    def address(self) -> str:
        return reverse("lesson", args=[self.anchor])


LESSONS = {
    technique_anchor(each.key): Lesson(each, technique_anchor(each.key), WORDS[each.key]) for each in LADDER
}

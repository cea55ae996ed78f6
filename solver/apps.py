from django.apps import AppConfig
from django.utils import translation

from solver.language.translation import translate_with


class SolverConfig(AppConfig):
    name = "solver"

    def ready(self) -> None:
        translate_with(translation)

from django.contrib import admin
from django.http import HttpRequest
from django.template.loader import render_to_string

from game.models import Daily, StoredPuzzle
from solver.board.model import Board

_COLUMNS = ("slug", "width", "height", "biggest_room", "difficulty", "score", "in_stock")


class Browsing(admin.ModelAdmin):  # type: ignore[type-arg]
    """Games rest on a puzzle staying as it is, so it can be looked at or deleted, and not edited."""

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False


@admin.register(StoredPuzzle)
class PuzzleAdmin(Browsing):
    list_display = _COLUMNS
    list_filter = ["in_stock", "difficulty", "width", "biggest_room", "handed_out", "superseded"]
    search_fields = ["=slug", "techniques"]
    fields = (
        "preview",
        "answer_preview",
        *_COLUMNS,
        "techniques",
        "link",
        "handed_out",
        "superseded",
        "printed",
        "created",
    )

    class Media:
        css = {"all": ["css/tokens.css", "css/board.css"]}

    @admin.display(description="Puzzle")
    def preview(self, stored: StoredPuzzle) -> str:
        return render_to_string("board/preview.html", {"board": Board(stored.parsed, "The puzzle")})

    @admin.display(description="Solution")
    def answer_preview(self, stored: StoredPuzzle) -> str:
        board = Board(stored.parsed, "The solution", stored.answer)
        return render_to_string("board/preview.html", {"board": board})


@admin.register(Daily)
class DailyAdmin(Browsing):
    list_display = ["day", "puzzle"]
    ordering = ["-day"]

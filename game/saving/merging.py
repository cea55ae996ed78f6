"""Making one game of two that are for the same day, when two players are joined."""

from game.models import Change, Game, HintTaken, Player
from game.moves.marks import BLANK, Mark, Marks, difference_from_json, from_json


def leave_one_game_a_day(player: Player, other: Player) -> None:
    shared = player.games.exclude(day=None).filter(day__in=other.games.values("day"))
    for day in list(shared.values_list("day", flat=True)):
        _leave_one(*Game.objects.filter(player__in=[player, other], day=day).select_for_update())


def _leave_one(one: Game, other: Game) -> None:
    """Unfinished solo games become one. Otherwise the lesser stays as an ordinary one, unless it is empty."""
    is_same_puzzle = one.puzzle_id == other.puzzle_id
    if is_same_puzzle and not any(game.finished or game.is_shared or game.seat for game in (one, other)):
        kept, extra = sorted([one, other], key=lambda game: game.updated)
        _lay_over(kept, extra)
        is_spent = True
    else:
        extra, kept = sorted([one, other], key=lambda g: (bool(g.finished), g.started_on_the_day, g.updated))
        is_spent = is_same_puzzle and not (extra.version or extra.finished or extra.seat)
    if is_same_puzzle and extra.started_on_the_day:
        Game.objects.filter(pk=kept.pk).update(started_on_the_day=True)
    if is_spent:
        extra.aliases.update(game=kept, version=extra.version)
        kept.aliases.create(key=extra.key, version=extra.version)
        extra.delete()
    else:
        Game.objects.filter(pk=extra.pk).update(**Game.NO_DAY)


def _lay_over(game: Game, later: Game) -> None:
    """Put a later game's moves after this one's, as if made on a clear sheet laid over its board."""
    under = from_json(game.squares)
    changes, hints = list(later.changes.all()), list(later.hints_taken.all())
    for change in changes:
        pairs = difference_from_json(change.squares).items()
        change.squares = {s: [_over(under.get(s, BLANK), mark) for mark in pair] for s, pair in pairs}
        change.name = change.name if change.device else f"{change.name}'"  # Release 1's are only positions.
        change.stacked_at += game.version
        change.history_bytes += game.history_bytes
    rows: list[Change | HintTaken] = [*changes, *hints]
    for row in rows:
        row.game, row.position = game, row.position + game.version
        if row.elapsed_ms is not None:
            row.elapsed_ms += game.elapsed_ms
    moved = ["game", "position", "elapsed_ms"]
    Change.objects.bulk_update(changes, [*moved, "squares", "name", "stacked_at", "history_bytes"], 100)
    HintTaken.objects.bulk_update(hints, moved, 100)
    checkpoint = game.checkpoint if later.checkpoint is None else _board(under, from_json(later.checkpoint))
    Game.objects.filter(pk=game.pk).update(
        squares=_board(under, from_json(later.squares)),
        checkpoint=checkpoint,
        history_at=game.history_at + later.history_at,
        history_end=game.history_at + later.history_at,
        history_bytes=game.history_bytes + later.history_bytes,
        version=game.version + later.version,
        senders=game.senders + later.senders,
        elapsed_ms=game.elapsed_ms + later.elapsed_ms,
        hints={key: game.hints.get(key, 0) + later.hints.get(key, 0) for key in game.hints | later.hints},
        started=min(game.started, later.started),
        updated=later.updated,
    )


def _board(under: Marks, over: Marks) -> Marks:
    return {square: _over(under.get(square, BLANK), over.get(square, BLANK)) for square in {*under, *over}}


def _over(under: Mark, over: Mark) -> Mark:
    return Mark(over.number or under.number, under.notes | over.notes, places=under.places | over.places)

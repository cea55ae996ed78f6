"""Taking back from a device what it saw saved, and a restored backup lacks."""

import secrets

from game.models import Game
from game.moves.move import Move
from game.saving import history
from game.saving.batches import MOST_SENDERS
from game.saving.deliveries import Copy, Delivery, Reason, Refusal
from game.saving.finishing import FINISH
from game.saving.hints_taken import is_countable
from game.transactions import write_transaction

_SENDERS_TAKEN = 8
_MOST_HINTS = 10_000


def is_behind(game: Game, delivery: Delivery) -> bool:
    """Whether the game lacks the last move that the device has heard of."""
    if game.finished or not delivery.head:
        return False
    (sender, seq), senders = delivery.head, dict(game.senders)
    if sender not in senders and len(senders) >= MOST_SENDERS:
        return (delivery.version or 0) > game.version or delivery.head == FINISH
    return bool(senders.get(sender, 0) < seq)


def with_lost_work(game: Game, delivery: Delivery) -> Delivery:
    """The delivery, with moves in front that put the device's copy on the board.

    The last of them has the name of the move that is missing, so that is done once, whoever sends it.
    """
    if not (delivery.copy and delivery.head):
        raise Refusal(Reason.MISSING)
    copy, head = delivery.copy, delivery.head
    unseen = (change.position for change in history.since(game, 0) if not _has(copy, change.name))
    saw = min(unseen, default=game.version + 1) - 1
    _take_counts(game, copy, head[0])
    lost = []
    if copy.checkpoint is not None:
        sender = secrets.token_hex(8)
        lost.append(Move(sender, 1, "load", marks=copy.checkpoint, made=copy.heard, saw=saw))
        lost.append(Move(sender, 2, "checkpoint", made=copy.heard, saw=saw))
    do = "finish" if head == FINISH else "load"
    lost.append(Move(*head, do, marks=copy.marks, made=copy.heard, saw=saw, clock=copy.elapsed))
    return delivery._replace(moves=[*lost, *delivery.moves]).having_seen(saw)


def _has(copy: Copy, name: str) -> bool:
    sender, _, seq = name.partition(":")
    return int(seq) <= copy.applied.get(sender, 0)


def _take_counts(game: Game, copy: Copy, last_sender: str) -> None:
    """The hints that were taken, and the moves that the copy stands for, so that none is applied again."""
    senders = dict(game.senders)
    for sender, seq in list(copy.applied.items())[-_SENDERS_TAKEN:]:
        if sender != last_sender and seq > senders.get(sender, 0):
            senders[sender] = seq
    game.senders = list(senders.items())
    for technique, count in copy.hints.items():
        if is_countable(technique) and game.hints.get(technique, 0) < count < _MOST_HINTS:
            game.hints[technique] = count
    with write_transaction():
        Game.objects.filter(pk=game.pk, version=game.version).update(hints=game.hints)
        if copy.is_shared and not game.is_shared:
            game.is_shared = bool(Game.objects.filter(pk=game.pk).update(is_shared=True))

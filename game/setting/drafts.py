"""Saving what is on a bench. A save never writes over work that its page has not seen."""

import json

from game.models import Draft, Player
from game.players.identity import digest_of
from game.setting.drawings import Drawing


def save_draft(player: Player, key: str, drawing: Drawing, stamp: str, base: str) -> str:
    """Give the key that it is under, which is a copy's if the draft has changed since `base`.

    A stamp is a page's name and its count of saves, so a repeat or a late one does no harm.
    Lock the player first.
    """
    page, count = _parts(stamp)
    for each in key, digest_of(f"{player.tag} {key} {page}")[:16]:
        draft = Draft.objects.filter(key=each).first() or Draft(key=each, player=player, stamp=base)
        if draft.player_id != player.pk:
            continue
        its_page, its_count = _parts(draft.stamp)
        if draft.pk and its_page == page and its_count >= count:
            return each
        if draft.stamp == base or its_page == page:
            draft.drawing, draft.stamp = json.loads(drawing.to_json()), stamp
            draft.save()
            return each
    return save_draft(player, each, drawing, stamp, base)


def _parts(stamp: str) -> tuple[str, int]:
    page, _, count = stamp.partition(":")
    return page, int(count or 0)

from game.models.games import Change, Game, GameAlias, GameQuerySet, HintTaken, PackedHistory, Tombstone
from game.models.made import Draft, Entry, Member, Publication, PuzzleSet
from game.models.parties import Party, Seat
from game.models.players import Attempt, Device, Key, Player, new_game_key
from game.models.puzzles import Daily, StoredPuzzle, StoredPuzzleQuerySet, pack_grid, slug_for

__all__ = [
    "Attempt",
    "Change",
    "Daily",
    "Device",
    "Draft",
    "Entry",
    "Game",
    "GameAlias",
    "GameQuerySet",
    "HintTaken",
    "Key",
    "Member",
    "PackedHistory",
    "Party",
    "Player",
    "Publication",
    "PuzzleSet",
    "Seat",
    "StoredPuzzle",
    "StoredPuzzleQuerySet",
    "Tombstone",
    "new_game_key",
    "pack_grid",
    "slug_for",
]

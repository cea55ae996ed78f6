"""All that belongs to a player: the key to it, and joining, downloading, deleting and pruning it."""

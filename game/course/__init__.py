"""The first game, exercises, and what they and real games add up to."""

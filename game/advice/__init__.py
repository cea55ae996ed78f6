"""What Check and Hint tell a player."""

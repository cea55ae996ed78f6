"""What a move is, and what it does to a board. None of this touches the database."""

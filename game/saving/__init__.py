"""Getting moves into the database, and reading them back."""

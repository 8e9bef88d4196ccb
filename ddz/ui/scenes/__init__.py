"""The screens of the game, apart from the table."""

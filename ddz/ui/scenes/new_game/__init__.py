"""Setting up a table: `draft` holds the choices, `form` shows them, and `page` deals a game on this computer."""

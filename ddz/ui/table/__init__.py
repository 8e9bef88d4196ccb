"""The card table: a `board` that draws any view, a `board_scene` that takes moves on it, and the `live` table."""

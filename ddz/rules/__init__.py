"""Cards, the catalogue of plays, legal plays and hand splitting. Nothing here knows a particular game."""

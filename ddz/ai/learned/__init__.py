"""The `expert` and `master` levels: one network design and one search, with weights for each game."""

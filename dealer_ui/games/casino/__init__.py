"""Casino Backgammon on the screens."""

"""Casino Backgammon: up to seven seats bet against the house on one shooter's dice."""

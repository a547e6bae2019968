"""Two simulated players at a backgammon board, under a simulated camera."""

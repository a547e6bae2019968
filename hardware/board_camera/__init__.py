"""The camera over a backgammon board."""

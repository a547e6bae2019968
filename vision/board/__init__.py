"""Reads a backgammon board from a picture."""

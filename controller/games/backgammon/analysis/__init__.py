"""Errors and luck, as GNU Backgammon judges them. It is run as an outside program."""

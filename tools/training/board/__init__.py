"""Trains the network that reads checkers, on rendered boards alone."""

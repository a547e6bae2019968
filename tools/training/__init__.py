"""Trains the shipped networks, on rendered pictures alone. Needs the `train` extra."""

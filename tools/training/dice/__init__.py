"""Trains the reader's two networks, on rendered pictures alone. Needs the `train` extra."""

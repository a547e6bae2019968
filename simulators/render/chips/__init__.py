"""Seeded pictures of stacks of chips, for the simulated bet camera and for training."""

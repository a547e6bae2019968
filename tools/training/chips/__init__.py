"""Training for the chip reader."""

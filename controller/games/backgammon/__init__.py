"""Backgammon for money between two players: pure rules, with no clock, randomness or I/O."""

"""Reads stacks of chips: one in a photograph, or every bet on a felt."""

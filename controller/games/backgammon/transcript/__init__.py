"""Matches in the two-column Jellyfish layout (.mat): reading, refereeing and writing them."""

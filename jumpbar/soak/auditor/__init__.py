"""A second opinion on every cent, written from the printed rules.

It is told what really happened at the table and works out the money for itself. So that it
cannot share a mistake with the table, it imports nothing from the rest of Jumpbar.
"""

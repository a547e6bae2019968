"""Follows a game from an overhead camera's scenes. Pure: it sees no pixels and keeps no time."""

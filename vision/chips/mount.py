"""Where the bet camera stands. The settings need this, and must not wait for OpenCV."""

from dataclasses import dataclass


@dataclass(frozen=True)
class BetMount:
    """What a felt without marks cannot tell. The defaults are those of docs/guides/builder.md."""

    height_mm: float = 240  # of the lens, above the felt
    reach_mm: float = 920  # along the felt, from under the lens to the middle spot
    view_degrees: float = 96  # across the picture

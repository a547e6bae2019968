"""Frames in, a reading or a refusal out. Knows no game and no device."""

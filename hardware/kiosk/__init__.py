"""Keeps the dealer's screen and the players' display up, in Chromium on the labwc desktop."""

"""The people, the shift, the tray and the dice sets: what both games share."""

"""Both games, the money, the staff and the journal. Knows no device and no screen."""

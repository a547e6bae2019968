"""The table: both games, the floor and the dice behind one writer."""

"""A chouette: one player against a team, on backgammon's board, with a cube for each member."""

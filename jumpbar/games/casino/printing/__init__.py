"""The felt and the players' card, as PDFs drawn from a table's settings."""

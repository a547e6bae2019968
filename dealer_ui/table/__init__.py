"""A table's application: its pages, its state and the API, with the floor and the games."""

"""The camera over the betting spots."""

"""The chouette on the screens: its part of the state, and its own routes."""

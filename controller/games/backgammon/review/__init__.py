"""Mending a recording: what a person is shown, what he may change, and where it is kept."""

"""The one error that people read."""


class Refused(Exception):
    """The input was not accepted, and nothing changed. The message names the cause."""

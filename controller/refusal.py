"""The errors that people read."""


class Refused(Exception):
    """The input was not accepted, and nothing changed. The message names the cause."""


class Forbidden(Refused):
    """This person may not give this command, or not alone."""


class Stale(Refused):
    """The table has moved on since the sender last saw it."""


class Halted(Refused):
    """The journal cannot be trusted or cannot be written, so nothing is accepted."""

"""The pit: a copy of every table's journal in PostgreSQL, and the totals over them."""

from controller.refusal import Refused

try:
    import psycopg  # noqa: F401
except ImportError as error:
    raise Refused(
        "The pit needs psycopg. Install the pit extra: pip install '.[pit]' in Jumpbar's folder."
    ) from error

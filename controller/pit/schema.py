"""Sets up the pit's schema, and refuses one that is newer than this code."""

from importlib import resources

from psycopg.errors import InsufficientPrivilege, UndefinedTable

from controller.pit.link import Database
from controller.refusal import Refused

SCHEMA_VERSION = 1

_SET_UP_LOCK = int.from_bytes(b"jumpbar")
_LOSSLESS_ENCODINGS = ("UTF8", "SQL_ASCII")


def ensure(db: Database) -> None:
    """Create the schema if it is missing. Many callers may do so at once."""
    if not _exists(db):
        _create(db)
    check(db)


def check(db: Database) -> None:
    if not _exists(db):
        raise Refused("This database holds no pit yet: `jumpbar pit sync` or `enrol` sets one up.")
    try:
        [(version,)] = db.execute("SELECT max(version) FROM pit.version")
    except InsufficientPrivilege:
        raise Refused(f"Role {db.info.user} is not enrolled: see `jumpbar pit enrol`.") from None
    except UndefinedTable:
        raise Refused("This database has a schema named pit that is not Jumpbar's.") from None
    if version != SCHEMA_VERSION:
        raise Refused(
            f"The pit's schema has version {version}, from a newer Jumpbar; "
            f"this one knows version {SCHEMA_VERSION}. Upgrade Jumpbar."
        )


def _exists(db: Database) -> bool:
    return db.execute("SELECT FROM pg_namespace WHERE nspname = 'pit'").rowcount > 0


def _create(db: Database) -> None:
    encoding = db.info.parameter_status("server_encoding")
    if encoding not in _LOSSLESS_ENCODINGS:
        raise Refused(f"The database's encoding is {encoding}: create it with --encoding UTF8.")
    try:
        with db.transaction():
            db.execute("SELECT pg_advisory_xact_lock(%s)", [_SET_UP_LOCK])
            if not _exists(db):
                db.execute(resources.files("controller.pit").joinpath("schema.sql").read_bytes())
    except InsufficientPrivilege:
        raise Refused(
            f"This database holds no pit yet, and role {db.info.user} may not set one up: "
            "use the database owner's URL."
        ) from None

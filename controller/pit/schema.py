"""Sets up the pit's schema, migrates an older one, and refuses one that this code cannot use.

`version` changes only when older code can no longer use the schema. `revision` counts the files
in `revisions/` that have been run.
"""

from importlib import resources

from psycopg.errors import InsufficientPrivilege, UndefinedTable

from controller.money import ledger
from controller.pit.link import Database
from controller.refusal import Refused

SCHEMA_VERSION = 1
REVISION = 2

_SET_UP_LOCK = int.from_bytes(b"jumpbar")
_LOSSLESS_ENCODINGS = ("UTF8", "SQL_ASCII")


def ensure(db: Database) -> None:
    """Create the schema if it is missing. Many callers may do so at once."""
    if not _exists(db):
        _create(db)
    check(db)


def check(db: Database) -> None:
    """An older schema is migrated, if this role is the owner."""
    if (found := revision(db)) >= REVISION:
        return
    owns = "SELECT pg_has_role(nspowner, 'USAGE') FROM pg_namespace WHERE nspname = 'pit'"
    if db.execute(owns).fetchone() != (True,):
        raise Refused(
            f"The pit's schema has revision {found}, older than this Jumpbar's {REVISION}: "
            "run `jumpbar pit upgrade` with the database owner's URL."
        )
    _migrate(db)


def revision(db: Database) -> int:
    if not _exists(db):
        raise Refused("This database holds no pit yet: `jumpbar pit sync` or `enrol` sets one up.")
    try:
        # As JSON, since revision 1 has no column for its number.
        found = db.execute("SELECT to_jsonb(it) FROM pit.version AS it ORDER BY version DESC")
    except InsufficientPrivilege:
        raise Refused(f"Role {db.info.user} is not enrolled: see `jumpbar pit enrol`.") from None
    except UndefinedTable:
        raise Refused("This database has a schema named pit that is not Jumpbar's.") from None
    [numbers] = found.fetchone() or [{"version": 0}]
    if (version := numbers["version"]) > SCHEMA_VERSION:
        raise Refused(
            f"The pit's schema has version {version}, from a newer Jumpbar; "
            f"this one knows version {SCHEMA_VERSION}. Upgrade Jumpbar."
        )
    if version < 1:
        raise Refused(
            f"The pit's schema has version {version}, older than any that Jumpbar has made: "
            "restore the database from its backup."
        )
    return int(numbers.get("revision", 1))


def _exists(db: Database) -> bool:
    return db.execute("SELECT FROM pg_namespace WHERE nspname = 'pit'").rowcount > 0


def _create(db: Database) -> None:
    encoding = db.info.parameter_status("server_encoding")
    if encoding not in _LOSSLESS_ENCODINGS:
        raise Refused(f"The database's encoding is {encoding}: create it with --encoding UTF8.")
    try:
        _migrate(db)
    except InsufficientPrivilege:
        raise Refused(
            f"This database holds no pit yet, and role {db.info.user} may not set one up: "
            "use the database owner's URL."
        ) from None


def _migrate(db: Database) -> None:
    """All of it or none. Tables that forward meanwhile wait, or try again."""
    with db.transaction():
        db.execute("SET LOCAL statement_timeout = 0")
        db.execute("SELECT pg_advisory_xact_lock(%s)", [_SET_UP_LOCK])
        found = revision(db) if _exists(db) else 0
        if found >= REVISION:
            return
        if found:
            # New objects must belong to the pit's owner, whose rights its triggers run with.
            db.execute(
                "SELECT set_config('role', pg_get_userbyid(nspowner), true) "
                "FROM pg_namespace WHERE nspname = 'pit'"
            )
        for number in range(found + 1, REVISION + 1):
            script = resources.files("controller.pit") / "revisions" / f"{number}.sql"
            db.execute(script.read_bytes())
        db.execute("DELETE FROM pit.accounts")
        for name, meaning in (ledger.MEANINGS | {"": ledger.OTHERWISE}).items():
            values = [name, meaning.value, meaning in ledger.WIN]
            db.execute("INSERT INTO pit.accounts VALUES (%s, %s, %s)", values)
        db.execute("SELECT pit.book_again()")
        db.execute("UPDATE pit.version SET revision = %s", [REVISION])

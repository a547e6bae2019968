"""Who may use the pit: a database role for each table and watcher, and the page's managers."""

import re
import secrets
from urllib.parse import quote

from psycopg import sql
from psycopg.errors import InsufficientPrivilege

from controller.pit import schema
from controller.pit.link import Database, within
from controller.refusal import Refused

_ROLE_NAME = re.compile(r"[a-z][a-z0-9_]{0,62}")

_COMMON_GRANTS = """
GRANT USAGE ON SCHEMA pit TO {role};
GRANT SELECT ON pit.version TO {role};
"""
_TABLE_GRANTS = """
GRANT INSERT ON pit.journal TO {role};
GRANT SELECT ON pit.own_tables TO {role};
GRANT EXECUTE ON FUNCTION pit.caller_is_owner, pit.admit, pit.head_of, pit.rows_of,
    pit.check_in, pit.raise_alarm TO {role};
"""
_WATCHER_GRANTS = "GRANT SELECT ON pit.tables, pit.takings, pit.managers TO {role};"


def enrol(db: Database, role: str, *, watcher: bool = False, table_id: str | None = None) -> str:
    """Make a role, or give an enrolled one a new password. Gives the role's URL."""
    if not _ROLE_NAME.fullmatch(role):
        raise Refused("A role's name is lower-case letters, digits and _, such as table_1.")
    password = secrets.token_urlsafe(24)
    with within(db):
        schema.ensure(db)
        _check_table(db, table_id)
        try:
            with db.transaction():
                _make_role(db, role, password, watcher=watcher)
                db.execute(
                    "INSERT INTO pit.roles VALUES (%s, %s, %s) ON CONFLICT (role) DO UPDATE "
                    "SET table_id = coalesce(excluded.table_id, roles.table_id)",
                    [role, watcher, table_id],
                )
        except InsufficientPrivilege:
            raise Refused(
                f"Role {db.info.user} may not enrol: that takes the pit's owner, with CREATEROLE."
            ) from None
    host = f"[{db.info.host}]" if ":" in db.info.host else quote(db.info.host, safe="")
    return f"postgresql://{role}:{password}@{host}:{db.info.port}/{quote(db.info.dbname, safe='')}"


def _check_table(db: Database, table_id: str | None) -> None:
    if table_id is not None and table_id not in own_tables(db):
        raise Refused(f"The pit has no table {table_id!r}: `jumpbar pit report` lists their ids.")


def _make_role(db: Database, role: str, password: str, *, watcher: bool) -> None:
    enrolled = db.execute("SELECT watcher FROM pit.roles WHERE role = %s", [role]).fetchone()
    exists = db.execute("SELECT FROM pg_roles WHERE rolname = %s", [role]).rowcount > 0
    if exists and not enrolled:
        raise Refused(f"PostgreSQL has a role {role} that is not this pit's: choose another name.")
    if enrolled and enrolled[0] != watcher:
        raise Refused(
            f"{role} is a {'table' if watcher else 'watcher'}'s role: choose another name."
        )
    # Only a hash is sent, because the server may log the statement.
    hashed = db.pgconn.encrypt_password(password.encode(), role.encode(), b"scram-sha-256").decode()
    statements = f"{'ALTER' if exists else 'CREATE'} ROLE {{role}} LOGIN PASSWORD {{hashed}};"
    statements += _COMMON_GRANTS + (_WATCHER_GRANTS if watcher else _TABLE_GRANTS)
    db.execute(sql.SQL(statements).format(role=sql.Identifier(role), hashed=hashed))


def own_tables(db: Database) -> dict[str, str]:
    """The names, by id, of the tables that this role acts for: all of them, for the owner."""
    return {row[0]: row[1] for row in db.execute("SELECT id, name FROM pit.own_tables ORDER BY id")}


def managers(db: Database) -> dict[str, str]:
    """Each manager's password hash, by name."""
    with within(db):
        schema.check(db)
        return {
            row[0]: row[1] for row in db.execute("SELECT name, password_hash FROM pit.managers")
        }


def set_manager(db: Database, name: str, password_hash: str) -> None:
    with within(db):
        schema.ensure(db)
        db.execute(
            "INSERT INTO pit.managers VALUES (%s, %s) "
            "ON CONFLICT (name) DO UPDATE SET password_hash = excluded.password_hash",
            [name, password_hash],
        )


def remove_manager(db: Database, name: str) -> None:
    if name not in managers(db):
        raise Refused(f"The pit has no manager named {name}.")
    with within(db):
        db.execute("DELETE FROM pit.managers WHERE name = %s", [name])

"""Ways to spoil a closed journal, as a failing card or a careful forger would."""

import sqlite3
from contextlib import closing

from controller.journal.reader import JournalReader
from controller.journal.row import GENESIS_HASH


def run_sql(folder, *statements):
    """Each is SQL, or SQL and its values. The triggers stop only the careless."""
    with closing(sqlite3.connect(folder / "journal.db")) as db, db:
        db.execute("DROP TRIGGER IF EXISTS journal_no_update")
        db.execute("DROP TRIGGER IF EXISTS journal_no_delete")
        for statement in statements:
            db.execute(*([statement] if isinstance(statement, str) else statement))


def cut_tail(folder, seq):
    """Leave `seq` as the last row, and no other sign that there were more."""
    run_sql(folder, f"DELETE FROM journal WHERE seq > {seq}", "DELETE FROM snapshot")
    (folder / "journal.head").unlink()


def forge(folder, tag, change):
    """Change the events of the first row that has this tag, and mend the chain. Gives its seq."""
    with JournalReader(folder) as journal:
        rows = list(journal.rows())
    forged = next(row for row in rows if f'"type":"{tag}"' in row.events)
    assert change(forged.events) != forged.events
    rows[forged.seq - 1] = forged._replace(events=change(forged.events))
    previous, updates = GENESIS_HASH, []
    for row in rows:
        previous = row.chained_to(previous).hash
        values = row.events, previous, row.seq
        updates.append(("UPDATE journal SET events = ?, hash = ? WHERE seq = ?", values))
    run_sql(folder, *updates, "DELETE FROM snapshot")
    (folder / "journal.head").unlink()
    return forged.seq


def overwrite(path, at, junk):
    with path.open("r+b") as file:
        file.seek(at)
        file.write(junk)

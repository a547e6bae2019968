"""Rebuilds a dead table's journal from the pit's copy."""

import tempfile
from collections.abc import Callable
from pathlib import Path

from controller.journal import files
from controller.journal.row import Damaged, Head, Row
from controller.journal.writer import Journal
from controller.pit import access, schema
from controller.pit.link import Database, within
from controller.records.backup import PutBack
from controller.refusal import Refused
from controller.table import replay
from controller.table.state import TableState

BATCH_ROWS = 5_000
MAX_TABLES_NAMED = 10

_ROWS = f"SELECT {', '.join(Row._fields)} FROM pit.rows_of(%s, %s, %s)"


def restore(
    db: Database,
    folder: Path,
    wanted: str | None,
    put_back: PutBack,
    on_progress: Callable[[int, int], None],
) -> tuple[TableState, Row]:
    """Gives the table's state and last row. The journal appears only once all of it replays."""
    _check_vacant(folder)
    with within(db):
        schema.check(db)
        table_id = _choose(access.own_tables(db), wanted)
        found = db.execute("SELECT seq FROM pit.head_of(%s)", [table_id]).fetchone()
    if found is None:
        raise Refused(f"The pit holds no rows of table {table_id}.")
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix="restoring-", dir=folder) as draft:
        with Journal(Path(draft)) as journal:
            try:
                state, last = _fetch(db, table_id, found[0], journal, on_progress)
            except Damaged as damage:
                raise Damaged(f"The pit's copy of {table_id} is unsound. {damage}") from damage
        _check_vacant(folder)
        put_back(state.next_house or state.house, {})
        files.move_in(Path(draft), folder)
    return state, last


def _check_vacant(folder: Path) -> None:
    if files.holds_journal(folder):
        raise Refused(
            f"{folder} holds a journal, and a restore overwrites nothing: "
            "stop the table and move its journal.* files aside, or name a new folder."
        )


def _choose(tables: dict[str, str], wanted: str | None) -> str:
    matches = [table_id for table_id, name in tables.items() if wanted in (None, table_id, name)]
    if len(matches) == 1:
        return matches[0]
    if not matches:
        named = f" named {wanted!r}" if wanted else ""
        raise Refused(f"The pit has no table{named} that this role may read.")
    listed = ", ".join(f"{each} ({tables[each]})" for each in matches[:MAX_TABLES_NAMED])
    more = ", and more in `jumpbar pit report`" if len(matches) > MAX_TABLES_NAMED else ""
    raise Refused(f"Choose with --table, by id: {listed}{more}.")


def _fetch(
    db: Database,
    table_id: str,
    goal: int,
    journal: Journal,
    on_progress: Callable[[int, int], None],
) -> tuple[TableState, Row]:
    state, head = TableState(), Head()
    while True:
        with within(db):
            rows = [Row(*each) for each in db.execute(_ROWS, [table_id, head.seq, BATCH_ROWS])]
        if not rows:
            raise Damaged(f"Row {head.seq + 1} of the journal is missing.")
        for row, _, after in replay.replay(rows, state, head):
            state, head = after, Head(row.seq, row.hash)
        journal.append(rows, replay.to_snapshot(state, head))
        on_progress(head.seq, goal)
        if head.seq >= goal:
            return state, rows[-1]

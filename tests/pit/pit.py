"""A pit with its tables, worked through the command line as a technician would."""

import shutil
import sqlite3
import time
from contextlib import closing

from controller.journal.files import HEAD_FILE, JOURNAL_FILE
from controller.journal.reader import JournalReader
from controller.journal.row import Head, Row
from controller.pit.forwarder import Forwarder, Pace
from tests.cli import json_lines, jumpbar
from tests.dealer import dealing
from tests.pit.play import Play, QuickJournal, house
from tests.postgres import sql

BRISK = Pace(
    look_s=0.02, rest_s=0.001, heartbeat_s=0.5, first_retry_s=0.05, longest_retry_s=0.4, grace_s=0
)


class Pit:
    def __init__(self, server, folder, stack):
        self.database = server.new_database()
        self.url = server.url(self.database)
        self._folder, self._stack = folder, stack

    def table(self, name="Table 1", rounds=0, currency="USD", **options):
        """A dealer, whose `play` deals seeded rounds."""
        folder = self._folder / name.replace("/", "")
        dealer = self._stack.enter_context(
            dealing(folder, house(name, currency), journal=QuickJournal, **options)
        )
        dealer.play = Play(dealer, seed=name)
        for _ in range(rounds):
            dealer.play.round()
        return dealer

    def forward(self, dealer, url=None, pace=BRISK):
        forwarder = self._stack.enter_context(
            closing(Forwarder(dealer.table, url or self.url, pace))
        )
        forwarder.start()
        return forwarder

    def run(self, *arguments, url=None, stdin=None):
        result = jumpbar("pit", *arguments, "--db", url or self.url, stdin=stdin)
        assert result.exit_code == 0, result.output
        return result.stdout.strip()

    def sync(self, dealer, url=None):
        return self.run("sync", "--data", dealer.folder, url=url)

    def report(self, *options, url=None):
        [report] = json_lines("pit", "report", "--db", url or self.url, *options)
        return report

    def line(self, dealer, *options):
        lines = {line["table"]: line for line in self.report(*options)["tables"]}
        return lines[dealer.state.table_id]

    def rows(self, dealer):
        if sql(self.url, "SELECT to_regclass('pit.journal')") == [(None,)]:
            return []
        query = f"SELECT {', '.join(Row._fields)} FROM pit.journal WHERE table_id = %s ORDER BY seq"
        return sql(self.url, query, [dealer.state.table_id])

    def has_all_of(self, dealer):
        return self.rows(dealer) == rows_of(dealer.folder)


def rows_of(folder):
    with JournalReader(folder) as journal:
        return list(journal.rows())


def tamper(folder, statement, *, rechain=False):
    """Change a stopped table's journal, and remove all that would tell on the card itself."""
    with closing(sqlite3.connect(folder / JOURNAL_FILE)) as db, db:
        db.executescript(
            "DROP TRIGGER journal_no_update; DROP TRIGGER journal_no_delete; DELETE FROM snapshot;"
        )
        db.execute(statement)
        previous = Head().hash
        for row in db.execute("SELECT * FROM journal ORDER BY seq").fetchall() if rechain else ():
            previous = Row(*row).chained_to(previous).hash
            db.execute("UPDATE journal SET hash = ? WHERE seq = ?", (previous, row[0]))
    (folder / HEAD_FILE).unlink()


def copy_of(dealer, folder):
    dealer.table.close()
    shutil.copytree(dealer.folder, folder)
    dealer.restart()
    return folder


def eventually(condition):
    deadline_s = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline_s, "it never happened"
        time.sleep(0.02)

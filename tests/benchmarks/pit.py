"""The pit under a whole floor: catch-up against a bare COPY, and the report against the rows.

Run as `python -m tests.benchmarks.pit [TABLES]`. It starts a PostgreSQL of its own, with that
server's default settings. A day is 960 rounds with seven seats, dealt once at a real table; each
table is that journal under an id of its own, chained afresh.
"""

import statistics
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

import psycopg

from controller.journal.reader import JournalReader
from controller.journal.row import Head
from controller.pit import schema, totals, uploader
from controller.pit.forwarder import Forwarder
from controller.pit.link import connect
from controller.table import replay
from tests.dealer import dealing
from tests.pit.play import Play, QuickJournal, house, own_totals
from tests.postgres import postgres

ROUNDS_A_DAY = 24 * 40
REPORTS_TIMED = 7
BETS_TIMED = 200


def deal_a_day(folder):
    with dealing(folder, house("Table 1"), journal=QuickJournal) as dealer:
        play = Play(dealer, seed=1)
        for number in range(1, ROUNDS_A_DAY + 1):
            play.round(seats=7)
            if number % 80 == 0:
                play.ruling()
            if number % 320 == 0:
                play.new_shift()
        with JournalReader(folder) as journal:
            return list(journal.rows()), dealer.state, own_totals(dealer)


def write_twin(folder, day, state, table_id):
    rows, head = [], Head()
    for row in day:
        if row.seq == 1:
            row = row._replace(events=row.events.replace(state.table_id, table_id))
        rows.append(row.chained_to(head.hash))
        head = Head(row.seq, rows[-1].hash)
    with QuickJournal(folder) as journal:
        journal.append(rows, replay.to_snapshot(state, head))
    return rows


def bare_copy(db, table_id, rows):
    """The quickest that psycopg can: rows already in memory, binary, and nothing checked."""
    with db.cursor() as cursor, cursor.copy("COPY bare FROM STDIN (FORMAT BINARY)") as copy:
        copy.set_types(uploader.COPY_TYPES)
        for row in rows:
            copy.write_row((table_id, *row, 0, 0))


def catch_up(db, folder):
    with JournalReader(folder) as journal:
        uploader.sync(db, journal)


def seconds(action, *arguments):
    started_s = time.perf_counter()
    action(*arguments)
    return time.perf_counter() - started_s


def bet_times_ms(dealer, going_on):
    times_ms = []
    while going_on(times_ms):
        times_ms.append(1e3 * seconds(dealer.bet, 1, 10))
        time.sleep(0.01)
    cuts = statistics.quantiles(times_ms, n=100)
    return f"median {cuts[49]:.2f} ms, 99th percentile {cuts[98]:.2f} ms ({len(times_ms)} bets)"


def play_beside_the_forwarder(server, folder):
    """The table in `folder` is a day ahead of an empty pit."""
    url = server.url(server.new_database())

    def for_a_while(times_ms):
        return len(times_ms) < BETS_TIMED

    with dealing(folder, house("Table 1")) as dealer, connect(url) as db:
        schema.ensure(db)
        print(f"\na bet with no pit:       {bet_times_ms(dealer, for_a_while)}")
        backlog, started_s = dealer.table.head.seq, time.perf_counter()

        def behind(_):
            return not db.execute("SELECT FROM pit.journal WHERE seq = %s", [backlog]).rowcount

        with closing(Forwarder(dealer.table, url)) as forwarder:
            forwarder.start()
            print(f"a bet while catching up: {bet_times_ms(dealer, behind)}")
            paced = backlog / (time.perf_counter() - started_s)
            with db.transaction():
                db.execute("LOCK pit.journal")
                print(f"a bet with a stuck pit:  {bet_times_ms(dealer, for_a_while)}")
    print(f"the background forwarder, which rests between batches, sent {paced:,.0f} rows/s")


def main(tables=200):
    checkpoints = {max(1, tables // part) for part in (8, 4, 2, 1)}
    with (
        tempfile.TemporaryDirectory() as scratch,
        postgres() as server,
        connect(server.url(server.new_database())) as db,
    ):
        day, state, expected = deal_a_day(Path(scratch, "day"))
        schema.ensure(db)
        db.execute("CREATE TABLE bare (LIKE pit.journal INCLUDING INDEXES)")
        version = db.info.parameter_status("server_version")
        print(f"PostgreSQL {version}, psycopg {psycopg.__version__}")
        print(f"{len(day):,} rows a table\n\ntables       rows  report ms  us a row")
        copy_s = sync_s = 0
        for number in range(1, tables + 1):
            # The two take turns, so that both meet the same machine.
            with tempfile.TemporaryDirectory(dir=scratch) as folder:
                rows = write_twin(Path(folder), day, state, f"{number:012x}")
                copy_s += seconds(bare_copy, db, f"{number:012x}", rows)
                sync_s += seconds(catch_up, db, Path(folder))
            if number in checkpoints:
                report_s = statistics.median(
                    seconds(totals.report, db) for _ in range(REPORTS_TIMED)
                )
                held = number * len(day)
                print(f"{number:6} {held:10,} {report_s * 1e3:10.1f} {report_s * 1e6 / held:9.3f}")
        [found] = totals.report(db).totals
        assert {key: getattr(found, key) / tables for key in expected} == expected
        [(size,)] = db.execute(
            "SELECT pg_total_relation_size('pit.journal') + pg_total_relation_size('pit.takings')"
        )
        play_beside_the_forwarder(server, Path(scratch, "day"))
    print(f"\nbare COPY {held / copy_s:9,.0f} rows/s\npit sync  {held / sync_s:9,.0f} rows/s")
    print(f"catch-up runs at {copy_s / sync_s:.2f} of a bare COPY")
    print(f"a table's day takes {size / tables / 1e6:.1f} MB at the pit")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))

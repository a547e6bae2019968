"""Where the chips really are, and whether the journal on the disk agrees."""

import json
import sqlite3
from collections import Counter
from contextlib import closing
from pathlib import Path


class Discrepancy(Exception):
    pass


def agree(what: str, *, table: object, truth: object) -> None:
    if table != truth:
        raise Discrepancy(f"{what}: the table has {table}, and the auditor {truth}.")


class CashDrawer:
    """The buy-ins, or the cash-outs: who took how much, and which of this shift's still stand."""

    def __init__(self, source: str, target: str) -> None:
        self.accounts = source, target
        self.by_dealer: Counter[str] = Counter()
        self.new_shift()

    def new_shift(self) -> None:
        self.standing: dict[int, tuple[str, int]] = {}
        self._taken = 0

    def take(self, dealer: str, cents: int) -> None:
        self._taken += 1
        self.standing[self._taken] = dealer, cents
        self.by_dealer[dealer] += cents

    def cancel(self, number: int) -> int:
        dealer, cents = self.standing.pop(number)
        self.by_dealer[dealer] -= cents
        return cents


class Books:
    def __init__(self) -> None:
        self.cents: Counter[str] = Counter()
        self.taps = 0

    def move(self, cents: int, source: str, target: str) -> None:
        self.cents[source] -= cents
        self.cents[target] += cents

    def check_journal(self, path: Path, tap_prefix: str, unit_cents: int) -> None:
        """With SQL alone: a row for each tap, a report at most for each roll, and our sums."""
        posted, taps, armed = Books(), 0, None
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)) as db:
            rows = db.execute("SELECT command_id, events FROM journal ORDER BY seq")
            for command_id, events in rows:
                taps += command_id.startswith(tap_prefix)
                for event in json.loads(events):
                    if event["type"] == "roll_armed":
                        armed = event["roll_id"]
                    if event["type"] == "throw_reported":
                        agree("The roll reported", table=event["throw"]["roll_id"], truth=armed)
                        armed = None
                    for source, target, cents in event.get("transfers", ()):
                        agree("A fraction of the currency", table=cents % unit_cents, truth=0)
                        posted.move(cents, source, target)
        agree("Commands taken", table=taps, truth=self.taps)
        for account in sorted(posted.cents.keys() | self.cents.keys()):
            agree(f"Account {account}", table=posted.cents[account], truth=self.cents[account])

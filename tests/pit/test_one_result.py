"""After any rulings, every record gives the same figures for the same people."""

import random
import re
from contextlib import suppress
from typing import NamedTuple

import pytest

from controller.games.backgammon import commands as bg
from controller.games.backgammon.terms import HouseRules, Options
from controller.games.backgammon.transcript.check import referee
from controller.games.backgammon.transcript.read import read_transcript
from controller.games.chouette import commands as ch
from controller.journal.reader import JournalReader
from controller.money.currency import Currency
from controller.records.verify import verify
from controller.refusal import Refused
from controller.table.house import House
from controller.table.messages import SwitchGame
from controller.throw import KeyRoll
from tests.cli import json_lines
from tests.controller.backgammon.test_remedies import LEVELS
from tests.dealer_ui.station import stationed
from tests.dealer_ui.test_chouette_at_random import any_command

GAMES = 4
HOUSE = House(backgammon=HouseRules(commission_basis_points=500))
MONEY = Currency()


class Truth(NamedTuple):
    """Of one game: what each person got, and each result by its two players."""

    figures: dict
    results: dict


def in_a_sitting(luck, sitting):
    side, level = luck.randint(0, 1), luck.choice(LEVELS)
    game = luck.randint(1, len(sitting.sheet) + 1)
    usual = [bg.Double(side), bg.Take(), bg.Drop(), bg.DeclareResult(side, level), bg.ConfirmPaid()]
    rare = [
        KeyRoll((luck.randint(1, 6), luck.randint(1, 6))),
        bg.Undo(),
        bg.TakeBack("Slip"),
        bg.VoidGame(game, "Slip"),
        bg.CorrectResult(game, side, level, luck.choice([1, 2]), "Slip"),
        bg.CorrectSettlement(game, side, 5_00, "Slip"),
        bg.CorrectStake(luck.choice([5_00, 20_00, 30_00]), "Slip"),
    ]
    return luck.choice(usual if luck.random() < 0.6 else rare)


def in_a_chouette(luck, chouette):
    if luck.random() < 0.85:
        return any_command(luck, chouette)
    name, game = luck.choice(chouette.lineup.team), luck.randint(1, chouette.game)
    dropped = ch.MemberResult(name, luck.randint(0, 1), dropped=True)
    return luck.choice(
        [
            ch.Undo(),
            ch.Leave(name),
            ch.Join(luck.choice(["Di", "Ed", "Flo"])),
            ch.CorrectResult(game, (dropped,), "Slip"),
            ch.CorrectStake(luck.choice([5_00, 20_00]), "Slip"),
        ]
    )


def standing(sheet):
    return sum(bool(getattr(it, "result", None) or getattr(it, "results", None)) for it in sheet)


def play(dealer, luck, now, any_tap):
    while standing(now().sheet) < GAMES or dealer.state.status.in_play:
        with suppress(Refused):
            dealer.with_supervisor(any_tap(luck, now()))
    return now()


def sit(dealer, luck):
    names, options = ("Ann", "Bob"), Options(settlements=True, jacoby=luck.random() < 0.5)
    dealer.does(bg.OpenSitting(10_00, names, options, "cube_and_result"))
    sitting = play(dealer, luck, lambda: dealer.state.games.backgammon.sitting, in_a_sitting)
    return [
        Truth({name: it.net_cents(at) for at, name in enumerate(names)}, {names: it})
        if it
        else Truth({}, {})
        for it in (line.result for line in sitting.sheet)
    ]


def play_a_chouette(dealer, luck):
    dealer.does(ch.Open(10_00, ("Ann", "Bob", "Cy", "Di"), Options(settlements=True)))
    chouette = play(dealer, luck, lambda: dealer.state.games.chouette.chouette, in_a_chouette)
    return [
        Truth(
            line.net_cents if line.results else {},
            {(line.lineup.box, member): it for member, it in line.results.items()},
        )
        for line in chouette.sheet
    ]


def recalled_cents(frame):
    """What the second of each pair won, as Recall's last step shows it."""
    results = [it["result"] for it in frame["cubes"]]
    if not results and (shown := frame["sitting"]["game"]["result"]):
        results = [shown["figures"]]
    return [it["credit_cents"] if it["winner"] else -it["debit_cents"] for it in results if it]


def last_said_of(game, entries):
    """The log's last word on a recorded game, unless a corrected stake has come since."""
    about = (f"Game {game} is", "The stake is")
    said = [it["detail"] for it in entries if it["detail"].startswith(about)]
    return said[-1] if said and said[-1].startswith("Game") else None


@pytest.mark.parametrize("seed", [3, 12])
@pytest.mark.parametrize(("name", "deal"), [("backgammon", sit), ("chouette", play_a_chouette)])
def test_after_any_rulings_all_the_records_agree(pit, tmp_path, name, deal, seed):
    with stationed(tmp_path / "table", house=HOUSE) as station:
        dealer, get = station.dealer, station.client().get
        dealer.does(SwitchGame(name))
        truths = deal(dealer, random.Random(seed))
        at = f"/{name}/sittings/1"
        sheet, page = get(at).json, station.client(None).get(get(f"{at}/take-home").json["path"])
        frames = [get(f"{at}/games/{it['game']}").json["frames"][-1] for it in sheet["games"]]
        records = read_transcript(get(f"{at}/match.mat").data)
        [report] = json_lines("report", "--data", dealer.folder)
        pit.sync(dealer)
        at_the_pit = pit.line(dealer)
    with JournalReader(tmp_path / "table") as journal:
        assert list(verify(journal))

    totals = {who: sum(it.figures.get(who, 0) for it in truths) for who in sheet["names"]}
    assert ([it["figures"] for it in sheet["games"]], sheet["totals"]) == (
        [it.figures for it in truths],
        totals,
    )
    rows = [*(it.figures for it in truths), totals]
    cells = [MONEY.signed(row[who]) if who in row else "" for row in rows for who in totals]
    assert re.findall(r"<td>(.*?)</td>", page.text) == cells

    counted = sum(bool(it.figures) for it in truths), -sum(totals.values())
    assert (report["figures"]["games"], report["figures"]["commission_cents"]) == counted
    assert (at_the_pit["games"], at_the_pit["commission"]) == counted

    for game, (truth, frame) in enumerate(zip(truths, frames, strict=True), 1):
        assert recalled_cents(frame) == [it.net_cents(1) for it in truth.results.values()]
        if said := last_said_of(game, report["entries"]):
            now = said.partition(". ")[0]
            lost = [MONEY.write(-cents) for cents in truth.figures.values() if cents < 0]
            assert all(it in now for it in [*truth.figures, *lost] or ["void"])

    assert {it.number for it in records} == {at for at, it in enumerate(truths, 1) if it.figures}
    for record, checked in zip(records, referee(records), strict=True):
        result = truths[record.number - 1].results[record.names]
        assert (checked.winner, checked.points) == (result.winner, result.points)

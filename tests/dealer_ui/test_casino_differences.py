"""A seat's net from several rounds is settled in one step, and each round's recall shows it."""

from controller.games.casino.commands import VoidRound
from controller.journal.reader import JournalReader
from controller.records.verify import verify
from tests.dealer_ui.station import stationed


def test_differences_are_settled_all_or_none(tmp_path):
    with stationed(tmp_path) as station:
        dealer, client = station.dealer, station.client()

        def settle(*differences):
            command = {"type": "settle_differences", "differences": differences}
            return client.post("/api/v1/commands", json=station.envelope(command))

        def last_steps(number):
            steps = client.get(f"/floor/rounds/{number}").json["steps"]
            return [step["detail"] for step in steps[-2:]]

        for rolls in [(1, 2), (1, 2)], [(4, 5), (5, 6)]:
            dealer.bet(1, 10)
            dealer.with_supervisor(VoidRound(dealer.round(*rolls).number, "Late bet"))
        before, rows = dealer.state, dealer.table.head.seq
        first, second = client.get("/api/v1/state").json["casino"]["differences"]

        assert "has changed" in settle(first, second | {"cents": -100}).json["error"]
        assert [settle(*it).status_code for it in ([first, first], [])] == [422, 422]
        assert dealer.state == before

        assert settle(first, second).json["seq"] == rows + 1
        assert dealer.state.games.casino.differences == ()
        assert dealer.state.tray_cents == before.tray_cents - 4_00
        assert last_steps(1) == ["Late bet.", "$20 owed to seat 1 was paid."]
        assert last_steps(2) == ["Late bet.", "$16 owed by seat 1 was collected."]
        with JournalReader(tmp_path) as journal:
            assert list(verify(journal))[-1][1] == dealer.state

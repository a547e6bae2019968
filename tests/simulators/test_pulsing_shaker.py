from controller.games.game import Phase
from controller.throw import ArmRoll
from hardware.firmware import shaker as firmware
from jumpbar.simulated import SimulatedTable
from simulators.bench import Bench, Setup


def test_dice_that_pause_in_mid_shake_are_not_read(dealer, monkeypatch):
    monkeypatch.setattr(firmware, "SHAKE_MS", 3000)
    dealer.bet(1, 10)
    dealer.table.close()
    with (
        Bench(Setup.CAMERA, dealer.clock, seed=1) as bench,
        SimulatedTable(dealer.folder, dealer.state.house, bench, dealer.clock) as simulated,
    ):
        dealer.table = simulated.table
        bench.world.choose((6, 6))
        dealer.does(ArmRoll())
        for step in range(200):
            if step == 40:  # the dice have lain still for most of a second
                bench.world.choose((1, 2))
                bench.world.throw()
            simulated.turn()
            bench.step()
        assert (dealer.state.phase, dealer.state.throw.faces) == (Phase.CONFIRM, (1, 2))

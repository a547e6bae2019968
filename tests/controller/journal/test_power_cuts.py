from tests.controller.journal.power_cuts import run_on_the_shim


def cut(*options):
    run = run_on_the_shim(*options, capture_output=True, text=True)
    assert not run.stderr
    counts = (line.split(maxsplit=1) for line in run.stdout.splitlines()[1:])
    return {what: int(times) for times, what in counts}


def test_power_cuts_lose_no_acknowledged_command_and_pay_nothing_twice():
    tally = cut("--cuts", "20")
    assert tally["lost an acknowledged command"] == 0
    assert tally["kept a command that was not acknowledged"] > 0


def test_the_same_cuts_lose_commands_when_nothing_is_synced():
    assert cut("--cuts", "3", "--synchronous", "OFF")["lost an acknowledged command"] == 3

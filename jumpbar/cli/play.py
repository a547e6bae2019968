"""`jumpbar play`."""

from pathlib import Path

import click

from jumpbar.cli import _options
from jumpbar.formats.output import Output
from jumpbar.script.dealer import ScriptDealer, check_playable
from jumpbar.script.lines import read_script
from jumpbar.settings import load_settings
from jumpbar.simulated import SimulatedTable
from simulators.bench import Bench, Setup
from simulators.clock import ScriptClock


@click.command()
@click.argument("script", type=_options.FILE)
@_options.dice
@click.option("--referee", is_flag=True,
              help="Roll and move on a board, for its camera to enter.")  # fmt: skip
@click.option("--bets", is_flag=True, help="Put bets down as chips, for a camera to read.")
@_options.simulated_data
@_options.config
@_options.as_json
def command(
    script: Path,
    dice: str,
    referee: bool,
    bets: bool,
    data: Path | None,
    config: Path | None,
    as_json: bool,
) -> None:
    """Deal a script on the real table and drivers, against simulated hardware.

    \b
    bet 1 10 doubles 5   seat 1: 10 on Jump, 10 on Out, 5 on Doubles
    restake 1 25         what seat 1 really bet in this round, or the last
    repeat               last round's bets again
    roll 4 4             close the betting; the dice land 4 and 4
    photo throw.jpg      the camera sees a throw come to rest as this picture
    fault cocked         strike the next roll once
    pass                 between rounds: next shooter, point 1
    buy-in 500           cash for chips; `cash-out 516` is chips for cash

    \b
    game backgammon      change to backgammon for money (`game casino` changes back)
    sitting 10 jacoby    White and Black play for 10 a point
    move 8/5 6/5         play the roll; `move` alone when no checker can
    double               also take, drop, beaver, raccoon
    resign black gammon  then accept or decline
    close                end the sitting; the manual has settle, wins and position

    \b
    chouette 10 Ann Bob Cy cube-and-result   the box, the captain, the queue
    double Cy            his cube; also take Cy, drop Cy, beaver Cy
    wins team gammon     or `wins box single`; between games, join Di or leave Cy
    """
    house, clock = load_settings(config).house, ScriptClock()
    lines = read_script(script, house.money)
    with _options.folder_or_scratch(data) as folder, Bench(Setup(dice), clock, seed=0) as bench:
        if referee:
            bench.fit_board()
        if bets:
            bench.fit_felt(house)
        simulated = SimulatedTable(folder, house, bench, clock)
        check_playable(lines, bench)
        with simulated:
            ScriptDealer(simulated, Output(as_json=as_json)).deal(lines)

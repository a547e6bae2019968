"""`jumpbar soak`."""

import logging
import shutil
import tempfile
from functools import partial
from pathlib import Path

import click
from msgspec.structs import replace

from controller.devices.ports import Clock
from controller.journal.reader import JournalReader
from controller.records.backup import back_up, restore
from controller.records.verify import verify
from controller.refusal import Refused
from controller.table.house import House
from jumpbar.cli import _options
from jumpbar.cli._progress import with_progress
from jumpbar.set_up import put_back
from jumpbar.settings import FILE_NAME, load_settings
from jumpbar.soak.backgammon.dealer import BackgammonDealer
from jumpbar.soak.books import Discrepancy
from jumpbar.soak.casino.dealer import CasinoDealer
from jumpbar.soak.chouette.dealer import ChouetteDealer
from jumpbar.soak.dealer import VENUES, GameDealer, Venue
from jumpbar.soak.shifts import soaking
from simulators.bench import Setup

DEALERS: list[type[GameDealer]] = [CasinoDealer, BackgammonDealer, ChouetteDealer]


@click.command()
@click.option("--seed", type=int, required=True, help="The same seed deals the same shifts.")
@click.option(
    "--rounds",
    type=click.IntRange(min=1),
    default=1000,
    show_default=True,
    help="Of Casino Backgammon.",
)
@click.option(
    "--dice",
    type=click.Choice([setup.value for setup in Setup], False),
    default="shaker",
    show_default=True,
    help="What reads the dice, as for `play`. A camera is far slower.",
)
@click.option(
    "--venue",
    type=click.Choice(list(VENUES), False),
    default="casino",
    show_default=True,
    help="A party table is solo, rounds wins down, and has a currency without cents.",
)
@click.option(
    "--game",
    type=click.Choice([dealer.game.name for dealer in DEALERS], False),
    help="Deal only this game. ROUNDS then counts its games.",
)
@click.option("--bets", is_flag=True, help="A camera reads the bets, which is far slower.")
@click.option("--data", type=_options.FOLDER, help="Keep the journal in this new folder.")
def command(
    seed: int, rounds: int, dice: str, venue: str, game: str | None, bets: bool, data: Path | None
) -> None:
    """Deal whole shifts of every game under faults, beside an independent auditor.

    ROUNDS counts Casino Backgammon; each shift also has a sitting of each other game.
    Exits 0 only if every payout, count and account agrees to the cent.
    """
    if data and data.exists() and any(data.iterdir()):
        raise Refused(f"{data} is not empty: a soak needs a new folder.")
    logging.basicConfig(level=logging.CRITICAL)  # the faults are meant
    dealers = [dealer for dealer in DEALERS if game in (None, dealer.game.name)]
    with (
        _options.folder_or_scratch(data) as folder,
        soaking(
            folder, _with_terms(VENUES[venue]), Setup(dice), seed, dealers, _onto_new_card, bets
        ) as soak,
    ):
        try:
            for _ in with_progress(soak.deal(rounds), rounds, "Dealing"):
                pass
            with JournalReader(folder) as journal:
                rows = journal.head().seq
                for _ in with_progress(verify(journal), rows, "Verifying"):
                    pass
        except (Discrepancy, Refused) as failure:
            dealt = soak.tally[soak.counts]
            replay = f"jumpbar soak --seed {seed} --rounds {min(dealt + 1, rounds)}"
            replay += f" --dice {dice} --venue {venue}" + (f" --game {game}" if game else "")
            replay += " --bets" * bets
            raise Refused(f"After {dealt:,} rounds: {failure}\nReplay it with: {replay}") from None
    tally = soak.tally
    played = " and ".join(f"{tally.pop(it.counts):,} {it.counts}" for it in dealers[:2])
    click.echo(
        f"{played} in {tally.pop('shifts'):,} shifts ({rows:,} rows) balance to the cent, through:"
    )
    for what, times in tally.most_common():
        click.echo(f"{times:>10,}  {what}")


def _with_terms(venue: Venue) -> Venue:
    """Of the games that are not dealt too, since a restore checks them all."""
    terms = {it.game.name: it.terms_at(venue) for it in DEALERS}
    return venue._replace(house=replace(venue.house, **terms))


def _onto_new_card(folder: Path, clock: Clock) -> House:
    """Nothing of the table is left but a backup, whose journal alone must give its rules."""
    config = folder / FILE_NAME
    with tempfile.TemporaryDirectory() as stick:
        back_up(folder, Path(stick), clock, {})
        shutil.rmtree(folder)
        restore(Path(stick), folder, clock, partial(put_back, config, folder), replace=False)
    return load_settings(config).house

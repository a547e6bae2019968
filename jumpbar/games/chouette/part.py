"""The chouette's part in the settings file and in scripts."""

from controller.games.chouette import commands as c
from controller.games.chouette.game import CHOUETTE
from controller.games.chouette.state import Customs
from controller.messages import Message, name_key
from controller.settings import Setting
from controller.table.state import TableState
from jumpbar.formats.output import Output
from jumpbar.games.chouette import script
from jumpbar.games.part import Part


class ChouettePart(Part):
    game = CHOUETTE
    heading = Setting("Chouette", "What a new chouette is offered, beside the backgammon options")
    section = Customs
    bare_words = script.BARE_WORDS
    verbs = script.VERBS
    opening_word = "chouette"

    def remark_on(self, command: Message, state: TableState) -> str | None:
        if isinstance(command, c.Open) and command.names[0][0].isupper():
            odd = next(filter(str.islower, command.names), None)
            return odd and f"{odd!r} is not an option, so it is seated as a player."
        chouette = state.of(CHOUETTE).running
        if not (chouette and chouette.cubes and isinstance(command, c.Answer)):
            return None
        asked = [it.member for it in chouette.cubes.offered if it.offer and not it.offer.player]
        if name_key(command.members[0]) in map(name_key, asked[1:]):
            return f"Members answer from the end of the queue, so {asked[0]} should be first."
        return None

    def unfinished(self, state: TableState) -> str | None:
        chouette = state.of(CHOUETTE).running
        return f"Game {chouette.game} is still in play." if chouette and chouette.cubes else None

    def print_event(self, output: Output, event: Message, state: TableState) -> None:
        script.print_event(output, event, state.of(CHOUETTE), state.house.money)

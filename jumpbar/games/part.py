"""What a game gives the settings file and scripts."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from typing import Any, cast

from msgspec import Struct

from controller.games.game import AnyGame
from controller.house import HouseBasics
from controller.messages import Message
from controller.money.currency import Currency
from controller.settings import BadSetting, Setting, Values
from controller.table.state import TableState
from jumpbar.formats.output import Output


class Part(ABC):
    game: AnyGame
    heading: Setting
    section: type[Struct]
    """Its declared settings, under the game's name. They may be the game's terms themselves."""

    bare_words: Mapping[str, Message] = {}
    verbs: Mapping[str, Callable[[str, Currency], Message]] = {}
    """Script words, and what makes a command of the rest of the line. Games may share a word."""

    opening_word: str | None = None
    """A verb that changes the table to this game by itself."""

    def terms(self, section: Any, house: HouseBasics, said: Values) -> object:
        """The game's house rules, from its section. `said` has the keys that the file gives."""
        return section

    def section_of(self, terms: Any) -> Struct:
        """The reverse of `terms`."""
        return cast(Struct, terms)

    def problems(self, house: HouseBasics) -> Iterable[BadSetting]:
        """Why the table could pay wrong, or lose by design, under these rules."""
        return ()

    def slips(self, house: HouseBasics) -> Iterable[BadSetting]:
        """Rules that are safe to deal by, but cannot be what was meant."""
        return ()

    def pay(self, state: TableState) -> Message | None:
        """The command with which a script's dealer pays whatever is due."""
        return None if state.throw else state.status.confirm

    def filled_in(self, command: Message, state: TableState, later: Iterable[Message]) -> Message:
        """A script's command, with what it may leave unsaid. `later` are the ones after it."""
        return command

    def remark_on(self, command: Message, state: TableState) -> str | None:
        """A warning about a script's line that is allowed, but may be a slip."""
        return None

    def check_may_roll(self, state: TableState) -> None:  # noqa: B027
        """Refuse a script's roll, where its own words are clearer than the table's would be."""

    def unfinished(self, state: TableState) -> str | None:
        """What a script that ends here leaves in play."""
        return None

    @abstractmethod
    def print_event(self, output: Output, event: Message, state: TableState) -> None:
        """Print the line for a round or game, if this event ends one. `state` follows it."""

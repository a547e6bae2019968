"""What a game offers the camera over its board, and what the screens are told of that."""

from collections.abc import Callable, Sequence
from typing import Any, Literal, NamedTuple, Protocol

from msgspec import Struct

from controller.devices.scenes import BoardScene
from controller.messages import Message

Pictured = tuple[Message, bytes | None]  # a command, with the photograph that shows it


class CameraOrders(NamedTuple):
    """Ordinary commands for something that was seen."""

    commands: Sequence[Pictured]
    then: Callable[[Any], None]  # to be called with the game's state, once all are accepted


class ChoiceView(Struct, frozen=True):
    label: str
    hint: str


class QuestionView(Struct, frozen=True, kw_only=True):
    """`points` differ from the game; they are player 0's, with 25 for the bar."""

    kind: Literal["illegal", "mismatch", "unsure", "dice", "cube", "ended"]
    words: str
    points: tuple[int, ...]
    board: tuple[tuple[int, ...], tuple[int, ...]]  # as it is seen, or else as the game has it
    player: int  # whose numbers the words and choices use
    choices: tuple[ChoiceView, ...]


class RefereeView(Struct, frozen=True, kw_only=True):
    following: bool = False
    """A roll or a play made now would be entered with no tap."""

    advice: str = ""  # what is needed, while it is not following
    question: QuestionView | None = None
    number: int = 0  # of the question; an answer must give it
    behind: int = 0  # throws that have been made since the question's
    silent: bool = False  # a game is on, whose players are to be shown nothing that could help them
    photograph: int = 0  # numbers that of the result on show, at /referee/result.jpg; 0 if none


class GameFollower(Protocol):
    """`play` is the game's own state."""

    silent: bool  # it then waits for no answer during play

    def wants_scenes(self, play: Any) -> bool: ...

    def fresh_look_wanted(self, play: Any) -> int:
        """A new number for each look, as when a clock is pressed or a result comes; else 0."""

    def see(self, scene: BoardScene, play: Any) -> bool:
        """Whether anything on the board has changed."""

    def books(self, play: Any) -> str:
        """What a recording should know of the taps so far; empty if there is nothing."""

    def next_orders(self, play: Any) -> CameraOrders | None: ...

    def answer(self, choice: int, play: Any) -> CameraOrders:
        """The orders for one of the present question's choices."""

    def check_command(self, command: Message, play: Any) -> None:
        """Refuses what a person may not do until the question is answered."""

    def clock_command(self, play: Any, *, asking: bool) -> Message | None:
        """What stops a running clock for a question, or lets it run again after one."""

    def photograph_for(self, command: Message) -> bytes | None:
        """The board as it stands, if this command that a person gives should keep a picture."""

    @property
    def result_photograph(self) -> bytes | None: ...

    def view(self, *, calm: bool, in_view: bool) -> RefereeView:
        """`calm` says that nothing on the board has changed for a while."""

"""What a game offers the camera over its board, and what the screens are told of that."""

from typing import Any, Literal, NamedTuple, Protocol

from msgspec import Struct

from controller.devices.scenes import BoardScene
from controller.messages import Message


class Entry(NamedTuple):
    """Ordinary commands for something that was seen, each with the picture that shows it."""

    commands: tuple[tuple[Message, bytes | None], ...]
    call: Any  # the follower's own, to be handed back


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


class GameFollower(Protocol):
    """`play` is the game's own state."""

    def wants_scenes(self, play: Any) -> bool: ...

    def wants_final_look(self, play: Any) -> bool:
        """The mover has pressed his clock, so the next scene shows his play."""

    def see(self, scene: BoardScene, play: Any) -> None: ...

    def next_entry(self, play: Any) -> Entry | None: ...

    def answer(self, choice: int, play: Any) -> Entry:
        """The entry for one of the present question's choices."""

    def entered(self, entry: Entry, play: Any) -> None: ...

    def clock_command(self, play: Any, *, asking: bool) -> Message | None:
        """What stops a running clock for a question, or lets it run again after one."""

    def photograph_for(self, command: Message) -> bytes | None:
        """The board as it stands, if this command that a person gives should keep a picture."""

    def view(self) -> RefereeView: ...

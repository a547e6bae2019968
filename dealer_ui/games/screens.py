"""What a game gives the screens."""

from collections.abc import Callable
from typing import NamedTuple

from flask import Blueprint
from msgspec import Struct

from controller.games.game import AnyGame
from controller.table.state import TableState
from controller.table.table import Table
from dealer_ui.web.auth import Auth


class Screens(NamedTuple):
    game: AnyGame
    view_type: type[Struct]
    view: Callable[[TableState], Struct]
    """Its part of the state that every screen gets, under the game's name."""

    blueprint: Callable[[Table, Auth], Blueprint]
    """Its own routes, such as recall."""

    static_url: str
    """Where its `index.js`, `style.css`, `display.js` and `display.css` are served."""

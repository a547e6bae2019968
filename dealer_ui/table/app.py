"""Puts the Flask application together. A new blueprint is registered here."""

from collections.abc import Sequence
from typing import NamedTuple

from flask import Blueprint, Flask

from controller.runtime.loop import Devices
from controller.table.table import Table
from dealer_ui import floor
from dealer_ui.games.registry import SCREENS
from dealer_ui.table import api, openapi, pages, preview
from dealer_ui.table.streams import Streams
from dealer_ui.table.view import Link, Viewer
from dealer_ui.web.app import bare_app
from dealer_ui.web.auth import Auth


class Page(NamedTuple):
    """A page from outside this package, such as the simulator's, with its place in the menu."""

    label: str
    href: str
    blueprint: Blueprint


def create_app(
    table: Table,
    devices: Devices,
    auth: Auth,
    extra_pages: Sequence[Page] = (),
    entry: str = "dealer",
) -> Flask:
    """`entry` names the module and the style sheet that make the dealer's screen."""
    viewer = Viewer(table, devices, [Link(page.label, page.href) for page in extra_pages])
    streams = Streams(table, viewer)

    app = bare_app()
    app.extensions["streams"] = streams
    floor.install(app, table, auth)
    app.register_blueprint(pages.blueprint(table, devices, auth.pins, entry))
    app.register_blueprint(api.blueprint(table, auth, viewer, streams, devices))
    app.register_blueprint(preview.blueprint(table, auth))
    for screens in SCREENS:
        app.register_blueprint(screens.blueprint(table, auth))
    app.register_blueprint(openapi.blueprint)
    for page in extra_pages:
        app.register_blueprint(page.blueprint)
    return app

"""The routes behind the floor's screens. They serve those screens only, and are not the API."""

from flask import Flask

from controller.table.table import Table
from dealer_ui.floor import preview, readings, recall, reports, shift, staff
from dealer_ui.web.auth import Auth


def install(app: Flask, table: Table, auth: Auth) -> None:
    auth.install(app)
    for part in (staff, shift, readings, preview, recall, reports):
        app.register_blueprint(part.blueprint(table, auth), url_prefix="/floor")

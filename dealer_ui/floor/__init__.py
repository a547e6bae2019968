"""The routes behind the floor's screens. They serve those screens only, and are not the API."""

from flask import Flask

from controller.table.table import Table
from dealer_ui.floor import first_run, recall, reports, settings, shift, staff
from dealer_ui.web.auth import Auth


def install(app: Flask, table: Table, auth: Auth) -> None:
    auth.install(app)
    for part in (staff, shift, recall, reports):
        app.register_blueprint(part.blueprint(table, auth))
    app.register_blueprint(reports.api_blueprint(table, auth))


def install_settings(app: Flask, table: Table, auth: Auth, store: settings.SettingsStore) -> None:
    for part in (settings, first_run):
        app.register_blueprint(part.blueprint(table, auth, store))

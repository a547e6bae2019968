"""The routes behind the floor's screens: the roster, the dice chart, recall and reports."""

from flask import Flask

from controller.table.table import Table
from dealer_ui.auth import Auth


def install(app: Flask, table: Table, auth: Auth) -> None:
    auth.install(app)

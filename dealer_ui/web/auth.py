"""Who is at the screen: signing in, sessions, and the second PIN that some commands need."""

import secrets
import threading
from collections.abc import Iterable, Mapping

from flask import Flask, Response, jsonify, request
from msgspec import Struct

from controller.floor.pins import PinBook
from controller.floor.rules import needs_witness
from controller.refusal import Forbidden, Refused
from controller.table.messages import Command
from controller.table.table import Table
from dealer_ui.web.origins import OriginGuard
from dealer_ui.web.replies import read_json

# Past this, a person's oldest session ends. None ends by time, so none ends in mid round.
MAX_SESSIONS_EACH = 8


class Signature(Struct, frozen=True, forbid_unknown_fields=True):
    """The body of a sign-in, and the `approval` beside a command."""

    name: str
    pin: str


class NotSignedIn(Forbidden):
    def __init__(self) -> None:
        super().__init__("Sign in first.")


class ApprovalNeeded(Forbidden):
    def __init__(self, message: str, approvers: list[str]) -> None:
        super().__init__(message)
        self.approvers = approvers


class Auth:
    """`shown_pins` are the demo's, for its sign-in screen. A live table has none."""

    def __init__(
        self,
        table: Table,
        pins: PinBook,
        *,
        hosts: Iterable[str] = (),
        shown_pins: Mapping[str, str] | None = None,
    ) -> None:
        if shown_pins and not table.state.simulated:
            raise Refused("A live table never shows a PIN.")
        self.pins = pins
        self.shown_pins = dict(shown_pins or {})
        self._table = table
        self._guard = OriginGuard(hosts)
        # Browsers share cookies between ports, and one machine may run several demos.
        self._cookie = f"jumpbar-{table.state.table_id}"
        self._lock = threading.Lock()
        self._sessions: dict[str, str] = {}
        self._staff = table.state.floor.staff

    def install(self, app: Flask) -> None:
        app.before_request(self._guard)
        app.add_url_rule("/api/v1/session", view_func=self.sign_in, methods=["POST"])
        app.add_url_rule("/floor/sign-out", view_func=self.sign_out, methods=["POST"])
        app.register_error_handler(NotSignedIn, lambda error: ({"error": str(error)}, 401))
        app.register_error_handler(
            ApprovalNeeded, lambda error: ({"error": str(error), "approvers": error.approvers}, 403)
        )

    def who(self) -> str | None:
        """The person whose session this request is in."""
        with self._lock:
            self._drop_the_retired()
            return self._sessions.get(request.cookies.get(self._cookie, ""))

    def actor(self) -> str:
        """Ask this before reading the request's body, so that a stranger learns nothing."""
        name = self.who()
        if name is None:
            raise NotSignedIn
        return name

    def check_may_recall(self) -> None:
        """Anyone may while play is halted: a damaged journal may have lost the roster."""
        if self._table.halt is None:
            self.actor()

    def witness(self, command: Command, approval: Signature | None) -> str | None:
        """The second person, once their PIN is checked. The table judges their role again."""
        if command.needs_supervisor and not self._table.state.floor.is_supervisor(self.actor()):
            return self._second(approval, supervisor=True)
        return (
            self._second(approval, supervisor=False)
            if approval or self._witnessed(command)
            else None
        )

    def needs_pin(self, command: Command) -> bool:
        is_supervisor = self._table.state.floor.is_supervisor(self.actor())
        return self._witnessed(command) or (command.needs_supervisor and not is_supervisor)

    def _witnessed(self, command: Command) -> bool:
        return needs_witness(self._table.state.floor, command)

    def supervisor(self, approval: Signature | None = None) -> str:
        """The supervisor who is signed in, or else the one whose PIN this is."""
        actor = self.actor()
        if self._table.state.floor.is_supervisor(actor):
            return actor
        return self._second(approval, supervisor=True)

    def _second(self, approval: Signature | None, *, supervisor: bool) -> str:
        actor, floor = self.actor(), self._table.state.floor
        approvers = [
            name
            for name in floor.staff
            if name != actor and (floor.is_supervisor(name) or not supervisor)
        ]
        if approval is None or approval.name not in approvers:
            who = "A supervisor must approve" if supervisor else "A second person must sign"
            raise ApprovalNeeded(f"{who} this.", approvers)
        self.pins.check(approval.name, approval.pin)
        return approval.name

    def sign_in(self) -> Response:
        signature = read_json(Signature)
        role = self._table.state.floor.staff.get(signature.name)
        if role is None:
            raise Forbidden("That name is not on the roster.")
        self.pins.check(signature.name, signature.pin)
        self.sign_out()
        token = secrets.token_urlsafe(32)
        with self._lock:
            self._sessions[token] = signature.name
            for old in self._tokens_of(signature.name)[:-MAX_SESSIONS_EACH]:
                del self._sessions[old]
        response = jsonify(name=signature.name, role=role)
        response.set_cookie(self._cookie, token, httponly=True, samesite="Strict")
        return response

    def sign_out(self) -> Response:
        with self._lock:
            self._drop_the_retired()
            self._sessions.pop(request.cookies.get(self._cookie, ""), None)
        return jsonify({})

    def change_pin(self, name: str, pin: str) -> None:
        """Whoever knew the old PIN is signed out, except at the screen that changes it."""
        self.pins.set(name, pin)
        self.shown_pins.pop(name, None)
        with self._lock:
            for token in self._tokens_of(name):
                if token != request.cookies.get(self._cookie):
                    del self._sessions[token]

    def _tokens_of(self, name: str) -> list[str]:
        return [token for token, holder in self._sessions.items() if holder == name]

    def _drop_the_retired(self) -> None:
        """Their PIN goes too: a name that is enrolled again may be somebody else's."""
        staff = self._table.state.floor.staff
        if staff is self._staff:
            return
        retired, self._staff = self._staff.keys() - staff.keys(), staff
        self._sessions = {token: name for token, name in self._sessions.items() if name in staff}
        for name in retired:
            self.pins.forget(name)

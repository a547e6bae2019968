"""The roster, as the sign-in screen lists it and as a supervisor adds to it."""

from msgspec import Struct

from controller.floor.commands import EnrolStaff
from controller.floor.pins import check_digits
from controller.floor.state import Role
from controller.messages import tidy
from controller.table.order import Order
from controller.table.table import Table
from dealer_ui.web.auth import Auth, Signed
from dealer_ui.web.replies import Routes, read_json


class Enrolment(Signed):
    """For someone already on the roster, this is a new PIN, which a supervisor's PIN must sign."""

    name: str
    role: Role
    pin: str


class StaffMember(Struct):
    name: str
    role: Role
    shown_pin: str | None


class Roster(Struct):
    signed_in: str | None
    staff: list[StaffMember]


def blueprint(table: Table, auth: Auth) -> Routes:
    routes = Routes("staff", __name__, url_prefix="/floor")

    @routes.get("/staff")
    def roster() -> Roster:
        staff = table.state.floor.staff.items()
        listed = [StaffMember(name, role, auth.shown_pins.get(name)) for name, role in staff]
        return Roster(auth.who(), listed)

    @routes.post("/staff")
    def enrol() -> Roster:
        actor = auth.actor()
        enrolment = read_json(Enrolment)
        check_digits(enrolment.pin)
        known = table.state.floor.find(enrolment.name)
        command = EnrolStaff(known or tidy(enrolment.name), enrolment.role)
        if known:
            signer = auth.signed_now(enrolment.approval)
            witness = None if signer == actor else signer
        else:
            witness = auth.witness(command, enrolment.approval)
        table.submit(Order(command, actor, witness))
        auth.change_pin(command.name, enrolment.pin)
        return roster()

    return routes

"""The settings screen's routes and first run, on a real settings file."""

import errno
import re
from contextlib import closing

import pytest
from PIL import Image

from controller.floor.commands import OpenShift
from controller.floor.pins import PinBook
from controller.journal.reader import JournalReader
from controller.journal.row import Unwritable
from controller.journal.writer import Journal
from controller.runtime.loop import Devices
from controller.table.messages import ChangeHouse
from controller.table.order import Order
from controller.table.table import Table
from dealer_ui import floor
from dealer_ui.table.app import create_app
from dealer_ui.web.auth import Auth
from jumpbar.settings import file, load_settings, template
from jumpbar.settings.file import SettingsFile
from simulators.clock import ScriptClock

OWNER = {"name": "Ann", "pin": "2468"}
CLAIM = OWNER | {"solo": True}


@pytest.fixture
def text():
    return template()


@pytest.fixture
def config(tmp_path, text):
    (tmp_path / "jumpbar.toml").write_bytes(text.encode())
    (tmp_path / "stick").mkdir()
    return tmp_path / "jumpbar.toml"


@pytest.fixture
def table(config):
    settings = load_settings(config)
    journal = Journal(settings.data)
    with closing(Table(journal, ScriptClock(), settings.house, simulated=False)) as table:
        yield table


@pytest.fixture
def stranger(table, config):
    auth = Auth(table, PinBook(table.folder, table.clock, cost=2))
    app = create_app(table, Devices(), auth)
    store = SettingsFile(config, lambda: [config.parent / "stick"])
    floor.install_settings(app, table, auth, store)
    return app.test_client()


@pytest.fixture
def owner(stranger, table):
    assert stranger.post("/floor/first-run", json=CLAIM).status_code == 200
    table.submit(Order(OpenShift(), "Ann"))
    return stranger


def draft(client, changes):
    return client.post("/floor/settings/draft", json={"changes": changes}).json


def change(client, changes, approval=OWNER):
    seen = draft(client, changes).get("lines", [])
    body = {"changes": changes, "seen": seen, "approval": approval}
    return client.post("/floor/settings", json=body)


@pytest.mark.parametrize(
    "how",
    [
        {"environ_base": {"REMOTE_ADDR": "192.0.2.7"}},
        {"environ_base": {"REMOTE_ADDR": "192.0.2.7"}, "headers": {"X-Real-IP": "127.0.0.1"}},
        {"headers": {"X-Forwarded-For": "192.0.2.7"}},
        {"headers": {"Origin": "http://elsewhere.example"}},
        {"headers": {"Host": "elsewhere.example"}},
    ],
)
def test_only_the_tables_own_screen_claims_it(stranger, table, how):
    for path in "/floor/first-run", "/floor/first-run/draft":
        assert stranger.post(path, json=CLAIM, **how).status_code == 403
    assert not table.state.floor.staff


def test_a_table_is_claimed_once_and_a_slip_claims_nothing(stranger, table, config, text):
    for slip in {"name": " "}, {"pin": "12"}, {"changes": {"table.currency": "EURO"}}:
        euros = {"changes": {"table.currency": "EUR"}}
        assert stranger.post("/floor/first-run", json=CLAIM | euros | slip).status_code == 422
    assert config.read_text() == text
    staffed = CLAIM | {"solo": False, "language": "de-DE", "changes": {"table.currency": "EUR"}}
    assert stranger.post("/floor/first-run", json=staffed).status_code == 200
    assert (table.state.floor.solo, table.state.floor.shift_open) == (False, False)
    assert table.state.house.money.write(1200_50) == "1.200,50\u00a0€"
    assert stranger.post("/floor/first-run", json=CLAIM | {"name": "Eve"}).status_code == 403


def test_a_change_takes_a_pin_and_is_on_the_record_and_in_the_file(owner, table, config, text):
    changes = {"casino.min": 10_00, "casino.point4.max": 50_00, "backgammon.jacoby": True}
    assert change(owner, changes, approval=None).json["approvers"] == ["Ann"]
    assert config.read_text() == text
    assert change(owner, changes).status_code == 200
    with JournalReader(table.folder) as journal:
        row = journal.row(table.head.seq)
    assert (row.actor, "Casino min: $5 → $10" in row.events) == ("Ann", True)
    assert load_settings(config).house == table.state.house
    assert re.search(r'"5 to 1" .*\nmax = 50 ', config.read_text())

    assert change(owner, {"casino.min": None}).status_code == 200
    assert table.state.house.casino.limits(1).min_cents == 5_00
    comments = re.findall(r"(?m)(?:^|  )# (?!\w+ = )(.*)", text)
    assert [each for each in comments if each not in config.read_text()] == []


@pytest.mark.parametrize(
    "text",
    [
        "format = 1",
        "\ufeff[CASINO]  # ours\r\n\tMin = '$5'\r\n[CASINO.Point5]\r\nJUMP = '39:1'\r\n",
        "[CASINO]  # ours\nmin = 5\n[Casino.Point5]\njump = '39:1'\n[casino.point1]\nmax = 50\n",
        "casino.min = 5  # ours\ntable.name = 'Café'\ncasino.point5.out = '8 to 1'\n",
        "casino = { min = 5, point1 = { max = 50 } }  # ours\n",
        "[casino.point5]\nmax = 50\n[table]\nchips = [\n  0.5,\n  1,\n]\n[casino]  # ours\n",
        "[casino.point1]  # ours\nmax = 50\n",
    ],
)
def test_a_file_is_changed_however_it_was_typed(owner, table, config, text):
    chips = [{"cents": 50}, {"cents": 100, "colour": "#112233"}]
    changes = {"casino.min": 10_00, "casino.point5.jump": "35 to 1", "table.chips": chips}
    assert change(owner, changes | {"table.house_name": 'Bob\'s "Bar" \\ #1'}).status_code == 200
    house = load_settings(config).house
    assert house == table.state.house
    assert (house.casino.limits(2).min_cents, str(house.casino.points[4].jump)) == (1000, "35 to 1")
    assert (house.house_name, house.chip_colours) == ('Bob\'s "Bar" \\ #1', {100: "#112233"})
    assert change(owner, dict.fromkeys(changes)).status_code == 200
    assert load_settings(config).house.casino.limits(2).min_cents == 5_00
    assert ("# ours" in text) == ("# ours" in config.read_text())


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"casino.min": 6_00}, "cannot be paid exactly"),
        ({"casino.point5.jump": "400 to 1"}, "favour the player"),
        ({"casino.seats": "9"}, "Casino, seats"),
        ({"table.currency": "EUR"}, "keeps its currency"),
        ({"table.name": "Two\nlines"}, "printable"),
        ({"table.chips": []}, "Table, chips"),
        ({"table.logo": "../../etc/passwd"}, "no longer there"),
        ({"table.data": "/tmp"}, "not a setting"),
        ({"casino.min": "ten"}, "casino.min"),
        ({"casino.min": 10**400}, "casino.min"),
    ],
)
def test_a_bad_change_is_told_before_the_pin_and_saves_nothing(owner, config, text, changes, cause):
    answer = draft(owner, changes)
    assert re.search(cause, answer.get("error") or answer["problem"]["words"])
    assert change(owner, changes).status_code in (400, 409, 422)
    assert config.read_text() == text


def test_nobody_signs_for_an_edit_that_they_were_not_shown(owner, config, text):
    seen = draft(owner, {"casino.min": 10_00})["lines"]
    config.write_text(edited := text.replace('"40 to 1"', '"30 to 1"'))
    body = {"changes": {"casino.min": 10_00}, "seen": seen, "approval": OWNER}
    assert owner.post("/floor/settings", json=body).status_code == 409
    assert config.read_text() == edited
    assert draft(owner, {})["lines"] == ["Casino point 5 jump: 40 to 1 → 30 to 1"]


def test_every_house_rule_in_the_template_is_on_the_screen_with_its_value(owner):
    fields = {it["key"]: it for page in draft(owner, {})["pages"] for it in page["fields"]}
    shown = {key: fields[key]["value"] for key in ("casino.min", "casino.doubles.max")}
    assert shown == {"casino.min": 5_00, "casino.doubles.max": 25_00}
    assert fields["casino.min"]["help"] == "The least on each of Jump and Out"
    same = {key: it["value"] for key, it in fields.items() if it["value"] is not None}
    assert [draft(owner, same)[key] for key in ("problem", "lines")] == [None, []]


def test_a_logo_is_taken_from_a_stick_and_a_lost_one_stops_nothing(owner, config):
    Image.new("CMYK", (4000, 1000)).save(config.parent / "stick" / "Our Logo.JPG")
    (config.parent / "stick" / "notes.png").write_text("not a picture")
    assert "cannot be read" in draft(owner, {"table.logo": "notes.png"})["problem"]["words"]
    assert change(owner, {"table.logo": "Our Logo.JPG"}).status_code == 200
    assert owner.get("/floor/logo").mimetype == "image/png"
    (config.parent / "Our Logo.JPG").unlink()
    assert (owner.get("/floor/logo").status_code, draft(owner, {})["problem"]) == (204, None)


def shown(answer):
    return {it["key"]: it["value"] for page in answer["pages"] for it in page["fields"]}


def test_first_run_names_the_table_and_opens_no_shift(stranger, table):
    stranger.post("/floor/first-run", json=CLAIM | {"changes": {"table.name": "Snug"}})
    assert (table.state.house.table_name, table.state.floor.shifts) == ("Snug", 0)


@pytest.mark.parametrize("slip", [{"casino.min": 7_00}, {"casino.seats": "9"}])
def test_a_draft_with_a_problem_shows_what_was_chosen(owner, slip):
    chips = [{"cents": 100 * it, "colour": None} for it in (1, 5)]
    chosen = {"table.currency": "EUR", "table.chips": chips, "table.name": "Snug"} | slip
    answer = draft(owner, chosen)
    assert (answer["problem"]["key"], answer["money"]["currency"]) == (*slip, "EUR")
    assert chosen.items() <= shown(answer).items()


@pytest.mark.parametrize(
    "changes",
    [
        {"casino.min": 6_00},
        {"casino.min": 200_00},
        {"casino.max": 102_00},
        {"casino.point3.max": 3_00},
        {"casino.seats": "9"},
        {"casino.point5.jump": "400 to 1"},
        {"casino.doubles.three_same": "2 to 1"},
        {"backgammon.min_stake": 1_25},
        {"backgammon.max_stake": 50},
        {"backgammon.loss_limit": 50},
        {"backgammon.cube_cap": "60"},
        {"backgammon.raccoons": True, "backgammon.beavers": False},
        {"table.logo": "gone.png"},
    ],
    ids=str,
)
def test_each_cure_that_the_screen_offers_leads_to_settings_that_work(owner, changes):
    problem = draft(owner, changes)["problem"]
    assert problem["cures"]
    assert not re.search(r"[=_]|\w\.(min|max)", problem["words"])
    for cure in problem["cures"]:
        assert draft(owner, changes | cure)["problem"] is None


def test_a_change_that_a_full_disk_refuses_is_not_left_in_the_file(
    owner, config, text, monkeypatch
):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    def fill_the_disk(*_):
        monkeypatch.setattr(file, "replace_durably", full)
        raise Unwritable("The disk is full.")

    monkeypatch.setattr(Journal, "append", fill_the_disk)
    assert change(owner, {"backgammon.commission_percent": "10"}).status_code == 503
    SettingsFile(config).finish_saving()
    assert config.read_text() == text


class Killed(BaseException):
    pass


@pytest.mark.parametrize("signed", [False, True], ids=["before the journal", "after the journal"])
def test_after_a_kill_the_file_says_what_was_signed(owner, table, config, signed):
    def record(house):
        if signed:
            table.submit(Order(ChangeHouse(house), "Ann"))
        raise Killed

    with pytest.raises(Killed):
        SettingsFile(config).save({"backgammon.commission_percent": "10"}, record)
    SettingsFile(config).finish_saving()
    house = load_settings(config).house
    assert house == table.state.house
    assert house.backgammon.commission_basis_points == 10_00 * signed
    assert not [*config.parent.glob("*.waiting")]


def test_a_guessed_code_page_is_told_and_never_saved_over_the_file(owner, config):
    typed = '[table]\nname = "Ayşe"  # Çağrı seçti\n'.encode("cp1254")  # noqa: RUF001
    config.write_bytes(typed)
    assert "not Unicode, so it was read as Windows-" in draft(owner, {})["notice"]
    assert change(owner, {"casino.min": 10_00}).status_code == 200
    assert (before := config.read_bytes()).startswith(typed)
    assert change(owner, {"table.name": "Ayşe 一"}).status_code == 200
    assert (load_settings(config).house.table_name, draft(owner, {})["notice"]) == ("Ayşe 一", None)
    assert config.with_suffix(".toml.old").read_bytes() == before

"""The page that a table shows while it cannot start."""

import os
import signal
from itertools import count, pairwise
from pathlib import Path
from types import SimpleNamespace
from urllib.request import ProxyHandler, build_opener

import pytest

from controller.refusal import Refused
from dealer_ui.web.trouble import Trouble, create_app
from jumpbar import retry_start
from jumpbar.retry_start import run_with_retries
from jumpbar.settings import load_settings


def trouble_page(config):
    pages = []

    def look_and_stop(url):
        with build_opener(ProxyHandler({})).open(url) as page:
            pages.append(page.read().decode())
        os.kill(os.getpid(), signal.SIGTERM)

    run_with_retries(config, lambda: load_settings(config), look_and_stop)
    return pages[0]


@pytest.mark.parametrize(
    "how",
    [
        {"environ_base": {"REMOTE_ADDR": "192.168.1.9"}},
        {"headers": {"X-Forwarded-For": "192.168.1.9"}},
        {"headers": {"Origin": "http://elsewhere.example"}},
        {"headers": {"Host": "elsewhere.example"}},
    ],
)
def test_only_the_tables_own_screen_reads_the_cause_or_goes_back(how):
    gone_back = []
    client = create_app(Trouble("The cause", go_back=lambda: gone_back.append(1))).test_client()
    for path in "/", "/healthz":
        assert "The cause" in client.get(path).text
        assert "The cause" not in client.get(path, **how).text
    assert client.post("/go-back", json={}, **how).status_code == 403
    assert not gone_back
    assert client.post("/go-back", json={}).status_code == 200
    assert gone_back


@pytest.mark.usefixtures("_own_signals")
def test_a_host_that_cannot_be_listened_on_is_shown_on_the_kiosk(tmp_path, unused_port):
    config, pages = tmp_path / "jumpbar.toml", []
    config.write_text(f'[screen]\nhost = "192.0.2.1"\nport = {unused_port}\n')

    def run():
        raise Refused("Cannot listen there.")

    def look_and_stop(url):
        assert url == f"http://127.0.0.1:{unused_port}"
        with build_opener(ProxyHandler({})).open(url) as page:
            pages.append(page.read().decode())
        os.kill(os.getpid(), signal.SIGTERM)

    run_with_retries(config, run, look_and_stop)
    assert "Cannot listen there." in pages[0]


@pytest.mark.usefixtures("_own_signals")
def test_a_missing_disk_is_tried_less_and_less_often_and_nothing_leaks(
    tmp_path, unused_port, monkeypatch
):
    config, seconds, tries = tmp_path / "jumpbar.toml", count(), []
    config.write_text(f"[screen]\nport = {unused_port}\n")
    monkeypatch.setattr(retry_start, "time", SimpleNamespace(monotonic=seconds.__next__))
    monkeypatch.setattr(retry_start, "TURN_S", 0)

    def run():
        tries.append((next(seconds), len(list(Path("/dev/fd").iterdir()))))
        if len(tries) < 9:
            raise Refused("There is no table.")

    run_with_retries(config, run, lambda _: None)
    waits_s = [later - earlier for (earlier, _), (later, _) in pairwise(tries)]
    assert waits_s == sorted(waits_s)
    assert waits_s[-1] > 2 * waits_s[0]
    assert tries[-1][1] <= tries[1][1]


@pytest.mark.usefixtures("_own_signals")
@pytest.mark.parametrize(
    "typed",
    [
        "[pit]\nurl = postgresql://one:s3cret@pit/jumpbar",
        '[pit]\nurl = "postgresql:/one:s3cret@pit/jumpbar',
        "[pit]\none:s3cret",
        '[pit]\nadress = "one:s3cret pit"',
        'url = "postgresql//one:s3cret"',
        '[table]\ncurrency = "postgresql://one:s3cret@pit/jumpbar"',
        '[table]\nlocale = "one:s3cret@pit"',
    ],
)
def test_a_mistyped_address_never_shows_its_password(tmp_path, unused_port, typed, caplog):
    config = tmp_path / "jumpbar.toml"
    config.write_text(f"[screen]\nport = {unused_port}\n{typed}\n")
    page = trouble_page(config)
    assert "line " in page
    assert "s3cret" not in (page + caplog.text).lower()


@pytest.mark.usefixtures("_own_signals")
@pytest.mark.parametrize("typed", ["seats = 99", "seats = many"])
def test_the_line_shown_is_the_one_at_fault_whatever_the_folder_is_called(
    tmp_path, unused_port, typed
):
    config = tmp_path / "line 1" / "jumpbar.toml"
    config.parent.mkdir()
    config.write_text(f"[screen]\nport = {unused_port}\n[casino]\n{typed}\n")
    page = trouble_page(config)
    assert typed in page

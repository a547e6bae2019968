"""Any chips, rounding, and refusals that name a value that works."""

import re
from fractions import Fraction

import pytest

from controller.games.casino.stakes import Limits
from controller.refusal import Refused
from jumpbar.settings import load_settings
from tests.cli import json_lines, jumpbar
from tests.dealer import dealing

PARTY = "[table]\nchips = [1, 5, 25, 100]\n"
DIMES = "[table]\nchips = [0.1, 0.5, 1, 5]\n"
HIGH = "[table]\nchips = [25, 100, 500]\n"
DOWN = '[casino]\nrounding = "down"\n'


@pytest.fixture
def file(tmp_path):
    return tmp_path / "table.toml"


@pytest.fixture
def load(file):
    def load(text):
        file.write_text(text)
        return load_settings(file).house

    return load


@pytest.mark.parametrize(
    ("text", "line", "doubles"),
    [
        (PARTY, (10, 100, 10), (1, 25, 1)),
        (PARTY + DOWN, (5, 100, 5), (1, 25, 1)),
        (PARTY + DOWN + "min = 2", (2, 100, 1), (1, 25, 1)),
        (PARTY + DOWN + "step = 25", (25, 100, 25), (1, 25, 1)),
        (PARTY + DOWN + "step = 200", (200, 2000, 200), (1, 25, 1)),
        (HIGH, (250, 2500, 250), (25, 250, 25)),
        (HIGH + DOWN, (50, 500, 25), (25, 250, 25)),
        (HIGH + "[casino]\nmin = 500", (500, 5000, 250), (25, 250, 25)),
        (HIGH + "[casino]\nmax = 1000", (250, 1000, 250), (25, 250, 25)),
        ("[table]\nchips = [2, 5]", (10, 100, 10), (2, 24, 2)),
        (DIMES + "[casino]\nmin = 1\nmax = 10", (1, 10, 1), (1, 25, 1)),
        (DOWN + "min = 5\nmax = 12", (5, 12, 1), (1, 25, 1)),
        ("[table]\nchips = [1, 5]\n[casino]\nmin = 50\nstep = 50", (50, 100, 50), (1, 25, 1)),
    ],
)
def test_limits_left_unsaid_follow_the_chips(load, text, line, doubles):
    terms = load(text).casino
    assert terms.limits(5) == Limits(*(100 * each for each in line))
    assert terms.side_bets["doubles"].limits == Limits(*(100 * each for each in doubles))


@pytest.mark.parametrize(
    ("head", "keys", "cause"),
    [
        (PARTY + "[casino]", "min = 5\nmax = 100\nstep = 5", "cannot be paid exactly"),
        (HIGH + "[casino]", "min = 5\nmax = 100\nstep = 5", "cannot be made"),
        (HIGH + "[casino]", "min = 25", "cannot be paid exactly"),
        (HIGH + "[casino]", "max = 100", "minimum is over"),
        (HIGH + "[casino.doubles]", "min = 1\nmax = 25\nstep = 1", "cannot be made"),
        (PARTY + DOWN, "min = 1\nstep = 1", "would win nothing"),
        ("[casino]", "seats = 0", "line 2, casino.seats: Give a whole number from 1 to 7"),
        ("[casino]", "seats = 8", "from 1 to 7"),
        ("[casino]", "min = 200", "minimum is over"),
        ("[casino]", "max = 1000000", "2,000 steps"),
        ("[casino.point1]", 'jump = "1 to 1"', "favour the player"),
        ("[casino.doubles]", 'one = "2 to 1"', "favour the player"),
        ("[casino.doubles]", 'three_same = "2 to 1"', "better line"),
    ],
)
def test_every_cure_that_a_refusal_names_works(load, head, keys, cause):
    with pytest.raises(Refused, match=cause) as refusal:
        load(f"{head}\n{keys}")
    cures = re.findall(
        r"(?:\. |So would )(\w+ = .*?)(?: would work)?(?=\.(?: |$))", str(refusal.value)
    )
    assert cures
    for cure in cures:
        lines = {line.split()[0]: line for line in [*keys.splitlines(), *cure.split(" and ")]}
        assert load("\n".join([head, *lines.values()]))


def test_a_maximum_that_the_steps_miss_is_told_but_stops_no_table(load, caplog):
    assert load(DIMES + "[casino]\nmin = 1\nmax = 10\nstep = 5").casino.limits(1).step_cents == 500
    assert "line 5, casino.max: Steps of $5 from $1 stop at $6, short of $10" in caplog.text
    assert "max = 6 would work. So would step = 1." in caplog.text


def test_play_money_may_favour_the_player(load):
    house = load('[table]\ncurrency = "chips"\n[casino.point1]\njump = "2 to 1"')
    assert str(house.casino.pay_table(1).jump) == "2 to 1"


def test_a_win_is_rounded_down_to_the_smallest_chip(load, tmp_path):
    with dealing(tmp_path / "table", load(DOWN + "min = 1\nstep = 1")) as dealer:
        dealer.bet(1, 1)
        dealer.bet(2, 8)
        dealer.bet(3, 10)
        assert dealer.roll(3, 5) == {(1, "jump"): 50, (2, "jump"): 450, (3, "jump"): 600}
    assert jumpbar("verify", "--data", tmp_path / "table").exit_code == 0


def test_odds_shows_the_true_edge_at_each_stake(load, file):
    load(PARTY + DOWN + "min = 2\nstep = 1")
    [odds] = json_lines("odds", "--config", file)
    jump = odds["by_stake"]["points"]["1"]["jump"]
    assert jump["500"] == odds["points"]["1"]["jump"]
    assert Fraction(jump["300"]) == Fraction(25, 36) / 3 - Fraction(11, 36)
    printed = jumpbar("odds", "--config", file).output
    assert "rounded down to $1" in printed
    assert re.search(r"\$3 +13\.55% +6\.39%", printed)

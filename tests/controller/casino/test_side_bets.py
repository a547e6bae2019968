"""What must hold of every entry in `SIDE_BETS`, and of any that is added."""

import re
from dataclasses import replace
from itertools import product

import pytest

from controller.dice import FACES
from controller.games.casino.layout import JUMP, OUT, outcome
from controller.games.casino.side_bets import SIDE_BETS
from controller.refusal import Refused
from jumpbar.settings import load_settings
from tests.dealer import dealing
from tests.seven import SEVEN

TAKEN = rf"{JUMP}|{OUT}|min|max|step|offered|point.*"


@pytest.mark.parametrize("wager", SIDE_BETS)
def test_its_words_can_be_keys_in_the_settings_and_in_json(wager):
    for word in wager, *SIDE_BETS[wager].lines:
        assert re.fullmatch(r"[a-z][a-z_]*", word)
        assert not re.fullmatch(TAKEN, word)


def test_a_third_roll_that_a_side_bet_earned_changes_neither_jump_nor_out(monkeypatch):
    monkeypatch.setitem(SIDE_BETS, "seven", replace(SEVEN, earns_third_roll=lambda _: True))
    for rolls in product(product(FACES, repeat=2), [(1, 2), (2, 2), (4, 6)], [(5, 6)]):
        alone = outcome(1, rolls[:2], [])
        alone = alone if alone.over else outcome(1, rolls, [])
        assert not outcome(1, rolls[:2], ["seven"]).over
        assert alone.won.items() < outcome(1, rolls, ["seven"]).won.items()


def test_a_stake_on_a_side_bet_that_has_gone_is_never_dropped_in_silence():
    with pytest.raises(ValueError, match="gone"):
        outcome(1, [(1, 2)], ["gone"])


def test_one_that_is_not_offered_is_refused_even_if_it_is_down_already(tmp_path):
    (tmp_path / "table.toml").write_text("[casino.doubles]\noffered = false")
    with dealing(tmp_path / "data") as dealer:
        dealer.bet(1, 10, doubles=5)
        dealer.restart(load_settings(tmp_path / "table.toml").house)
        for attempt in lambda: dealer.key(1, 2), lambda: dealer.bet(2, 10, doubles=5):
            with pytest.raises(Refused, match="does not offer Doubles"):
                attempt()
        dealer.bet(1, 10)
        assert dealer.roll(4, 5) == {(1, JUMP): 600}

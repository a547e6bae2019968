"""Rows that were changed, and the chain mended: only the arithmetic can show them up."""

import re
import shutil
from functools import partial

import pytest

from tests.cli import refusal
from tests.controller.journal.tampering import forge
from tests.fixtures.make import deal


@pytest.fixture(scope="module")
def sound(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sound")
    deal(folder)
    return folder


@pytest.mark.parametrize(
    ("event", "was", "now", "why"),
    [
        ("rolled", r'"seat:1",600', '"seat:1",700', "postings"),
        ("rolled", r"\b600\b", "700", "pay table"),  # the result, and its posting too
        ("rolled", r'\[4,5\],"source', '[1,5],"source', "other dice"),
        ("round_began", r'"jump":\[3,5\]', '"jump":[4,5]', "odds in force"),
        ("round_began", r'"stake_cents":1000', '"stake_cents":2000', "bets and odds"),
        ("round_finished", r'"cents":600', '"cents":700', "as it was dealt"),
        ("round_amended", r'"stake_cents":1000', '"stake_cents":2000', "was not dealt"),
        ("round_amended", r'(?<="cents":)3600|(?<="seat:1",)3600', "9900", "account seat:1"),
        ("bought_in", r'"drop",20000', '"drop",10000', "postings"),
        ("shift_closed", r'"count":\{"50":100', '"count":{"50":99', "postings"),
        (
            "shift_closed",
            r'(variance_cents":-?|variance","tray",|variance",(?=\d))',
            r"\g<1>1",
            "variance",
        ),
        ("bg_game_ended", r'"debit_cents":8000', '"debit_cents":9000', "sitting's terms"),
        ("bg_game_ended", r'"commission_cents":400', '"commission_cents":0', "sitting's terms"),
        ("bg_game_paid", r"\b7600\b", "7000", "payment does not"),
        ("bg_game_paid", r'"cube":8', '"cube":4', "paid as it ended"),
        ("bg_result_corrected", r'"level":"gammon"', '"level":"single"', "sitting's terms"),
        ("bg_sitting_closed", r'"net_cents":\[-?', '"net_cents":[1', "sitting's total"),
        ("payout_made", r"payout_made", "jackpot", "cannot be read"),
        ("round_began", r'"point":1', '"point":9', "does not balance"),
        ("bets_changed", r'"type":"bets_changed".*', '"type":"bg_declined","player":0}]', "replay"),
    ],
)
def test_verify_names_the_forged_row(sound, tmp_path, event, was, now, why):
    data = shutil.copytree(sound, tmp_path / "table")
    seq = forge(data, event, partial(re.sub, was, now))
    assert re.search(f"Row {seq} of the journal.*{why}", refusal("verify", "--data", data))

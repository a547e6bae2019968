"""A short run of the soak test, which raises if a roll is lost, doubled or paid differently."""

from tests.simulators.soak import soak


def test_random_faults_change_no_payout(tmp_path):
    rounds, struck, spoilt = soak(tmp_path, rolls=200)
    assert rounds > 70
    assert len(struck) == 16
    assert {"shaker-restarted", "no-shake", "jam", "lid-open", "cocked"} <= set(spoilt)

"""A game that no product file names has its place on both screens."""

import re
import subprocess
import sys

from tests.browser.screen import TELEVISION, Screen
from tests.needs import ROOT


def test_it_is_played_and_recalled_by_touch(browser):
    command = [sys.executable, "-m", "tests.highs", "demo", "--port", "0", "--dice", "manual"]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True) as demo:
        try:
            url = re.search(r"http://[\d.:]+", demo.stdout.readline())[0]
            screen = Screen(browser, url, signature={"name": "Dealer 1", "pin": "1111"})
            display = Screen(browser, f"{url}/display", TELEVISION)
            screen.tap("Menu", "Play Highs")
            display.sees("Highs")
            screen.main("Stake")
            screen.expect_main("Roll")
            screen.tap("Key 4", "Key 6")
            screen.main("Enter 4–6")
            screen.main("Paid +$10")
            screen.tap("Menu", "Recall")
            screen.sees("Coup 1 was 4–6")
            screen.close()
            display.close()
        finally:
            demo.kill()

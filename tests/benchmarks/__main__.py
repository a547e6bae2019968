"""Runs every benchmark, or those named, each in a process of its own."""

import subprocess
import sys

BENCHMARKS = (
    "reading",
    "throws",
    "boards",
    "board_dice",
    "plays",
    "fairness",
    "table",
    "displays",
    "analysis",
    "take_home",
    "refereeing",
    "cubes",
    "filming",
    "bets",
    "stacks",
    "bet_table",
    "pit",
    "everything",
)

failed = []
for name in sys.argv[1:] or BENCHMARKS:
    print(f"\n== {name}", flush=True)
    if subprocess.run([sys.executable, "-m", f"tests.benchmarks.{name}"], check=False).returncode:
        failed.append(name)
sys.exit(f"Did not finish: {', '.join(failed)}" if failed else 0)

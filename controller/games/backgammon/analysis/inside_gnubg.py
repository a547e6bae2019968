"""Runs in gnubg's own Python, in a folder that holds the question. It imports nothing of ours."""

import json
from importlib import import_module
from pathlib import Path
from typing import Any

Json = dict[str, Any]


def main() -> None:
    gnubg = import_module("gnubg")
    asked = json.loads(Path("question.json").read_text())
    for command in (*asked["settings"], "load match game.sgf", "analyse game"):
        gnubg.command(command)
    [game] = gnubg.match(analysis=1, boards=0, statistics=1)["games"]
    decided = ("move", "double", "take", "drop")
    analyses = [it.get("analysis", {}) for it in game["game"] if it["action"] in decided]
    answer = {
        "totals": [_totals(game["stats"][side]) for side in "XO"],
        "judged": [
            _play(analysis) | _cube(gnubg, analysis, cube)
            for analysis, cube in zip(analyses, asked["cubes"], strict=True)
        ],
    }
    Path("answer.json").write_text(json.dumps(answer))


def _totals(stats: Json) -> Json:
    moves, cube, dice = stats["moves"], stats["cube"], stats["dice"]
    errors = (it for name, it in cube.items() if name.startswith("err-") and "skill" in name)
    return {
        "rolls": moves["total-moves"],
        "unforced_moves": moves["unforced-moves"],
        "cube_decisions": cube["close-cube"],
        "checker_loss": moves["error-skill"],
        "cube_loss": sum(errors),
        "luck": dice["luck"],
    }


def _play(analysis: Json) -> Json:
    if "imove" not in analysis or not analysis.get("moves"):
        return {}
    best, played = analysis["moves"][0], analysis["moves"][analysis["imove"]]
    return {"best": best["move"], "loss": best["score"] - played["score"]}


def _cube(gnubg: Any, analysis: Json, cube: list[Any]) -> Json:
    if "nd-cubeful-eq" not in analysis:
        return {}
    equities = [analysis["nd-cubeful-eq"], analysis["dt-cubeful-eq"]]
    value, owner, player, length, score, crawford = cube
    if length:  # they are chances of winning the match
        info = gnubg.cubeinfo(value, owner, player, length, tuple(score), crawford, 0)
        equities = [gnubg.mwc2eq(chance, info) for chance in equities]
    return {"cube": equities}


if __name__ == "__main__":
    main()

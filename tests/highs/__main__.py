"""`python -m tests.highs` is Jumpbar with one more game, added as docs/architecture.md says."""


def register():
    """A shipped game has one line in each of these registries. Each layer reads the one below."""
    from controller.games.registry import GAMES
    from tests.highs.rules import HIGHS

    GAMES[HIGHS.name] = HIGHS

    from dealer_ui.games.registry import SCREENS
    from jumpbar.games.registry import PARTS
    from tests.highs.part import HighsPart
    from tests.highs.screens import HIGHS_SCREENS

    SCREENS.append(HIGHS_SCREENS)
    PARTS[HIGHS.name] = HighsPart()


if __name__ == "__main__":
    register()
    from jumpbar.cli import main

    main()

"""The games. Each is a package behind the interface in `game.py`; only `registry` names one."""

"""Each game's view and routes. Only `registry` names one."""

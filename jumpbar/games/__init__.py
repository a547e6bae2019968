"""Each game's settings, script words and soak. Only `registry` and `soaks` name one."""

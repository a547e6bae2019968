"""One simulated dice world behind a pty shaker, a rendered camera and fake pins."""

"""`python -m jumpbar`."""

from jumpbar.cli import main

main(prog_name="jumpbar")

"""Scripts for `jumpbar play`: reading them, dealing them, and printing what happened."""

"""What people type and read at the command line, whichever game it is about."""

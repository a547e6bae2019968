"""Programs for those who work on Jumpbar. They are not in the wheel."""

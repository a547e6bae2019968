"""The journal: one append-only, hash-chained SQLite row for each accepted command."""

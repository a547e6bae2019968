"""Looking back through the journal: recall of one round or game, and the manager's reports."""

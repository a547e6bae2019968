"""The soak's backgammon dealer, and the auditor that checks the table against it."""

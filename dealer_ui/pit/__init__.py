"""The pit's page: every table at a glance, for a manager who has signed in."""

"""The manager's reports, on a shift or a run of gaming days."""

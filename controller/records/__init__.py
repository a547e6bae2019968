"""What is read back out of a journal: verification, history, backups and reports."""

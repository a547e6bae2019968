"""The soak's casino dealer, and the auditor that checks the table against it."""

"""The soak's chouette dealer, and the auditor that checks the table against it."""

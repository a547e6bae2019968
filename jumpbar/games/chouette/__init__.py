"""The chouette in the settings file, in scripts and in the soak."""

"""The cache, mail and log classes that the settings name."""

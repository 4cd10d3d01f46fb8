"""What operators need: a safe start, health, metrics, status and backups."""

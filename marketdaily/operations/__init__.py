"""Running an installation: start-up, set-up, checks, health, backups and pruning."""

"""The pages of those who run a tournament around real tables."""

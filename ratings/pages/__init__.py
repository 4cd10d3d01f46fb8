"""Profiles, leaderboards and past sessions."""

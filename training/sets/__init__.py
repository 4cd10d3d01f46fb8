"""Deals that several people play alone, with the same cards and replies: a day, or a challenge."""

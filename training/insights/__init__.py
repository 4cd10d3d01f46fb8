"""Where a player loses points, from the judgements of their deals at tables."""

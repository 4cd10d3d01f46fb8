"""Finding players who tell each other their cards.

Only `examinations` and `sweep` know the database.
"""

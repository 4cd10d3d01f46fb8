"""Finding players who hand points to each other. Only `sweep` knows the database."""

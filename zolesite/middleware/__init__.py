"""What holds for every route and form of every app."""

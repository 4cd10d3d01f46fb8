"""The people who play in a club, with or without an account."""

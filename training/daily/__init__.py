"""The daily contest: the same six deals for everyone."""

"""Dienas partijas: the same six deals for everyone."""

"""How the site is doing, from its own rows."""

"""A club's tournaments, and how people hear of them."""

"""The sockets of the table's page and of every page that leads back to it."""

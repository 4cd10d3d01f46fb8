"""The broadcast groups of the tables and the lobby."""

LOBBY_GROUP = "lobby"


def table_group(table_id: int) -> str:
    return f"table.{table_id}"

"""Who takes part in a load test."""

import msgspec


class Party(msgspec.Struct):
    """The logins of the people at one table."""

    code: str
    logins: list[str]


class Cast(msgspec.Struct):
    tables: list[Party]
    strong_tables: list[Party]
    lobby: list[str]

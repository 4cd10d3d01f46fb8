"""A table's code: drawing one, reading one as people type it, and looking one up."""

import re
import secrets

from accounts.limits import Limit, allow, exhausted
from games.models import Table

# No 0, O, 1, I or L, as codes are read aloud and typed.
CODE_ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
CODE_LENGTH = 6


WRONG_CODES_PER_USER = Limit("codes-user", count=20, seconds=600)
WRONG_CODES_PER_ADDRESS = Limit("codes-address", count=200, seconds=600)


class TooManyGuessesError(Exception):
    pass


def new_code() -> str:
    return "".join(secrets.choice(CODE_ALPHABET) for _ in range(CODE_LENGTH))


def read_code(typed: str) -> str | None:
    """In any case and spacing, or from a whole pasted link. None if it cannot be a code."""
    last_part = typed.strip().rstrip("/").rpartition("/")[2]
    code = re.sub(r"[\s-]", "", last_part).upper()
    return code if re.fullmatch(rf"[A-Z0-9]{{{CODE_LENGTH}}}", code) else None


def find_table(code: str, user_id: int | None, address: str | None = None) -> Table | None:
    """Look a code up, counting wrong ones. Raises TooManyGuessesError."""
    limits: list[tuple[Limit, str | int]] = [(WRONG_CODES_PER_USER, user_id)] if user_id else []
    if address:
        limits.append((WRONG_CODES_PER_ADDRESS, address))
    table = Table.objects.filter(code=code.upper()).first() if code.isalnum() else None
    if table and (not table.private or table.seats.filter(user=user_id or 0).exists()):
        return table
    # A right guess is refused too, or the limit would hide nothing.
    if any(exhausted(limit, key) for limit, key in limits):
        raise TooManyGuessesError
    if table is None:
        for limit, key in limits:
            allow(limit, key)
    return table

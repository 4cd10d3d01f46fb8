"""Getting puzzles into the database."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgspec
from django.contrib.auth.models import AnonymousUser

from games.access import finished_deals
from games.engine import Deal
from training.puzzles.finder import Find

SHIPPED = Path(__file__).with_name("shipped.jsonl")
DEALS_AT_ONCE = 100


def shipped() -> list[Find]:
    return msgspec.json.Decoder(Find).decode_lines(SHIPPED.read_bytes())


def columns(find: Find) -> dict[str, Any]:
    content = msgspec.to_builtins(find)
    return {"deck": find.deck, "theme": find.theme, "rating": find.rating, "content": content}


def site_deals() -> Iterator[Deal]:
    """The deals that any visitor may see, newest first. Read in parts, as the search takes long."""
    public = finished_deals(AnonymousUser()).order_by("-pk")
    rows = list(public[:DEALS_AT_ONCE])
    while rows:
        yield from (row.restore().deal for row in rows)
        rows = list(public.filter(pk__lt=rows[-1].pk)[:DEALS_AT_ONCE])

"""Reads the files that commands are given."""

import json
from pathlib import Path

from django.core.management import CommandError

from games.engine import RecordedDeal, RecordError
from games.engine.record.reading import Header, read_session

MEGABYTE = 1024 * 1024
SIZE_LIMIT = 10 * MEGABYTE


def read_text(path: str) -> str:
    """The text of a JSON file in UTF-8, UTF-16 or UTF-32, with or without a byte order mark."""
    try:
        with Path(path).open("rb") as file:
            data = file.read(SIZE_LIMIT + 1)
    except OSError as error:
        raise CommandError(f"{path}: {error.strerror}") from None
    if len(data) > SIZE_LIMIT:
        raise CommandError(f"{path}: the file is larger than {SIZE_LIMIT // MEGABYTE} MB")
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        raise CommandError(f"{path}: byte {error.start} is not UTF-8 or UTF-16 text") from None


def read_game_record(path: str) -> tuple[Header, list[RecordedDeal]]:
    try:
        return read_session(json.loads(read_text(path)))
    except RecordError as error:
        raise CommandError(f"{path}: {error}") from None
    except (ValueError, RecursionError) as error:
        raise CommandError(f"{path}: not one JSON object: {error}") from None

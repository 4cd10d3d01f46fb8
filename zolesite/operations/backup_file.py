"""Reads a backup's lines, and refuses a file that is cut short or damaged."""

import gzip
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, TypeAlias

import msgspec

from zolesite.operations import sealing
from zolesite.operations.backup import ROWS_AT_ONCE, End, FirstHeader, Header, SecondHeader, Section

Row: TypeAlias = list[Any]

# Hundreds of times the longest row that the site writes.
LINE_LIMIT = 4 * 1024 * 1024


class BackupError(Exception):
    pass


class BackupFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        formats = FirstHeader | SecondHeader | Header
        self.header: FirstHeader | Header = self._as(formats, *next(self._lines(), (1, None)))
        self._unseal = sealing.stand_in if self.lacks_its_key else sealing.Seal().open

    @property
    def lacks_its_key(self) -> bool:
        """The first two formats carry theirs."""
        return isinstance(self.header, Header) and self.header.key_digest != sealing.key_digest()

    def batches(self) -> Iterator[tuple[Section, int, list[Row]]]:
        """Each with the number of its first line. Every table has one, even if it is empty."""
        lines, count = self._lines(), 0
        next(lines)
        section, first, rows, end = None, 0, list[Row](), None
        for number, value in lines:
            if end or (section is None and isinstance(value, list)):
                raise self.damage(f"line {number} is out of place")
            if section and (not isinstance(value, list) or len(rows) == ROWS_AT_ONCE):
                yield section, first, rows
                first, rows = number, []
            if section and isinstance(value, list):
                rows.append(self._unsealed(section, number, value) if section.sealed else value)
                count += 1
            elif isinstance(value, dict) and "rows" in value:
                section, end = None, self._as(End, number, value)
            else:
                section, first = self._as(Section, number, value), number + 1
        if section:
            yield section, first, rows
        if isinstance(self.header, SecondHeader | Header) and end != End(count):
            raise self.damage("rows are missing" if end else "its end is missing")

    def damage(self, cause: str) -> BackupError:
        return BackupError(f"{self.path} is not a whole Zole backup: {cause}")

    def _unsealed(self, section: Section, number: int, row: Row) -> Row:
        try:
            return section.converted(row, self._unseal)
        except ValueError as error:
            raise self.damage(f"line {number}: {error}") from None

    def _as(self, kind: Any, number: int, value: object) -> Any:
        try:
            return msgspec.convert(value, kind)
        except msgspec.ValidationError as error:
            raise self.damage(f"line {number}: {error}") from None

    def _lines(self) -> Iterator[tuple[int, object]]:
        number = 0
        try:
            # gzip's own checksum and length expose a file that was cut after it was packed.
            with gzip.open(self.path, "rb") as file:
                while line := file.readline(LINE_LIMIT + 1):
                    number += 1
                    if len(line) > LINE_LIMIT:
                        raise self.damage(f"line {number} is over {LINE_LIMIT >> 20} MB long")
                    yield number, msgspec.json.decode(line)
        except (gzip.BadGzipFile, EOFError, zlib.error) as error:
            raise self.damage(str(error)) from None
        except (msgspec.DecodeError, ValueError, RecursionError) as error:
            raise self.damage(f"line {number}: {error}") from None

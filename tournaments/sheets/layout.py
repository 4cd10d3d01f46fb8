"""A sheet as its page shows it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext

from games import wording
from games.engine.rules import Contract, Margin
from games.engine.seats import table_seats
from tournaments.models import Sheet
from tournaments.rules import rondo
from tournaments.rules.sheet import Line, ScoreSheet, SheetEntry, playing_seats
from tournaments.sheets import keeping

# Told to a page, so that it does not count twice a tap whose answer it missed.
LAST_TAPS = 20
# The declarer's card points that each ending stands for.
_ENDINGS = {
    (True, Margin.PLAIN): "61–90",
    (True, Margin.JANI): "91+",
    (True, Margin.BEZSTIKIS): gettext_lazy("every trick"),
    (False, Margin.PLAIN): "31–60",
    (False, Margin.JANI): "0–30",
    (False, Margin.BEZSTIKIS): gettext_lazy("no trick"),
}


@dataclass(frozen=True)
class Key:
    """The third tap."""

    value: str
    label: str
    hint: object
    points: int
    # Its line, but for the name.
    text: str

    @property
    def tone(self) -> str:
        return "won" if self.points > 0 else "lost"


def layout(sheet: Sheet, names: Sequence[str]) -> dict[str, Any]:
    scored = keeping.read(sheet, len(names))
    tally, over = scored.tally, keeping.is_over(sheet, scored)
    totals = tally.final_totals if over else tally.totals
    return {
        "sheet": sheet,
        "over": over,
        # What a phone with no signal needs to go on: it counts deals, and never points.
        "course": {
            "version": sheet.version,
            "names": names,
            "lines": [
                {"text": _describe_line(line, names), "isDeal": line.entry.contract is not None}
                for line in scored.lines
            ],
            "lastTaps": sheet.tap_ids[-LAST_TAPS:],
            "endedEarly": sheet.ended_early,
            "deals": sheet.deals,
            "lineups": [playing_seats(len(names), dealer) for dealer in range(len(names))],
        },
        "deal": tally.deals + 1,
        "dealer": names[scored.dealer],
        "common_pules": 0 if over else tally.pules.common,
        "leftover": tally.pules.leftover_scores if over and tally.pules.personal else (),
        "seats": [
            {
                "number": seat,
                "name": names[seat],
                "total": totals[seat],
                "plays": seat in scored.lineup.playing,
                "pules": 0 if over else tally.pules.personal.count(seat),
                "leads": over and totals[seat] == max(totals) > 0,
            }
            for seat in table_seats(len(names))
        ],
        # The newest first, next to the keypad.
        "lines": [
            {
                "number": line.tally.deals if line.entry.contract else "",
                "text": _describe_line(line, names),
                "pule": wording.PULE_CHANGES[line.pule_change],
                "scored": any(line.scores),
                "cells": list(zip(line.scores, line.tally.totals, strict=True)),
            }
            for line in reversed(scored.lines)
        ],
        "contracts": [
            (contract.value, wording.CONTRACTS[contract], _keys(scored, contract))
            for contract in scored.contracts
            if contract is not Contract.PASSED
        ],
        "rondo_patterns": [*rondo.patterns(len(names)).items()] if scored.rules.has_rondo else [],
        "may_pass": Contract.PASSED in scored.contracts,
    }


def describe(entry: SheetEntry, names: Sequence[str]) -> str:
    who = ", ".join(names[seat] for seat in entry.seats)
    if entry.contract is None:
        penalty = _("Penalty pule").lower()
        return f"{who}: {penalty}"
    if entry.contract is Contract.PASSED:
        return str(wording.CONTRACTS[entry.contract])
    return f"{who}: {_ending(entry.contract, entry.won, entry.margin)}"


def _describe_line(line: Line, names: Sequence[str]) -> str:
    return describe(replace(line.entry, seats=(*line.entry.seats, *line.also_lost)), names)


def _ending(contract: Contract, won: bool, margin: Margin) -> str:
    parts = (wording.CONTRACTS[contract], _won_or_lost(won), wording.MARGINS[margin])
    return ", ".join(str(part).lower() for part in parts if part)


def _won_or_lost(won: bool) -> str:
    return pgettext("on a sheet", "Won") if won else pgettext("on a sheet", "Lost")


def _keys(scored: ScoreSheet, contract: Contract) -> list[Key]:
    if contract in (Contract.GALDS, Contract.RONDO):
        return []
    seat, plain = scored.dealer, contract is Contract.MAZA_ZOLE
    return [
        Key(
            f"{contract} {'won' if won else 'lost'} {margin}",
            str(wording.MARGINS[margin] or _won_or_lost(won)),
            "" if plain else hint,
            scored.outcome(contract, [seat], won, margin).scores[seat],
            _ending(contract, won, margin),
        )
        for (won, margin), hint in _ENDINGS.items()
        if margin is Margin.PLAIN or not plain
    ]

"""A sheet as its page shows it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext

from games import wording
from games.engine.rules import Contract, Margin
from games.engine.seats import table_seats
from tournaments.models import Sheet
from tournaments.rules.sheet import Entry, ScoreSheet
from tournaments.sheets import keeping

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
                "text": describe(line.entry, names),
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
        "may_pass": Contract.PASSED in scored.contracts,
    }


def describe(entry: Entry, names: Sequence[str]) -> str:
    who = ", ".join(names[seat] for seat in entry.seats)
    if entry.contract is None:
        return f"{who}: {_('Penalty pule').lower()}"
    if entry.contract is Contract.PASSED:
        return str(wording.CONTRACTS[entry.contract])
    parts = (wording.CONTRACTS[entry.contract], _verdict(entry.won), wording.MARGINS[entry.margin])
    return f"{who}: " + ", ".join(str(part).lower() for part in parts if part)


def _verdict(won: bool) -> str:
    return pgettext("on a sheet", "Won") if won else pgettext("on a sheet", "Lost")


def _keys(scored: ScoreSheet, contract: Contract) -> list[Key]:
    if contract is Contract.GALDS:
        return []
    seat, plain = scored.dealer, contract is Contract.MAZA_ZOLE
    return [
        Key(
            f"{contract} {'won' if won else 'lost'} {margin}",
            str(wording.MARGINS[margin] or _verdict(won)),
            "" if plain else hint,
            scored.outcome(contract, [seat], won, margin).scores[seat],
        )
        for (won, margin), hint in _ENDINGS.items()
        if margin is Margin.PLAIN or not plain
    ]

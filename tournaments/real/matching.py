"""Who each name in a list or a file is: an entrant, someone new, or a question for the desk."""

import zlib
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from accounts.nicks import search_key
from tournaments.files.cells import name_key
from tournaments.files.names import Listed
from tournaments.files.people import Person, Roll
from tournaments.files.results import Results

NEW, LEFT_OUT = "new", "left_out"
# Before the index of another spelling in the same file.
TWIN = "twin-"


@dataclass
class Match:
    line: int
    person: Person
    # An entrant's id, or one of the words above. Empty until the desk has chosen.
    answer: str = NEW
    # Values and labels, if the desk is asked.
    choices: list[tuple[str, str]] = field(default_factory=list)

    @property
    def field_name(self) -> str:
        """An answer is lost, as it should be, if other columns give this line another person."""
        return f"who-{self.line}-{zlib.crc32(self.person.in_full.encode())}"

    @property
    def entrant(self) -> int | None:
        return int(self.answer) if self.answer.isdecimal() else None

    def take_answer(self, answers: Mapping[str, object]) -> None:
        if (given := str(answers.get(self.field_name))) in dict(self.choices):
            self.answer = given


def match_names(listed: Sequence[Listed], roll: Roll) -> list[Match]:
    matches = _against(roll, [Match(one.line, one.person) for one in listed], len(listed) == 1)
    seen = set()
    for one, match in zip(listed, matches, strict=True):
        key = name_key(one.person.name), search_key(one.person.town)
        if key in seen or one.may_be_title or match.choices:
            new = _("Another person of this name") if key in seen else _("A new entrant")
            known = [choice for choice in match.choices if choice[0] != NEW]
            if not match.entrant or match.choices:
                match.answer, match.choices = (
                    "",
                    [*known, (NEW, new), (LEFT_OUT, _("Leave it out"))],
                )
        elif one.is_odd and not match.entrant:
            match.choices = [(NEW, _("A new entrant")), (LEFT_OUT, _("Leave it out"))]
        seen.add(key)
    return matches


def match_results(results: Results, roll: Roll) -> list[Match]:
    """In the order of `results.people`. Two spellings that never meet may be one person."""
    labels, rounds = list(results.people), defaultdict(set)
    matches = _against(roll, [Match(results.first_lines[k], results.people[k]) for k in labels])
    for table in results.tables.values():
        for label in table.players:
            rounds[label].add(table.round)
    own_roll, everyone = Roll(dict(enumerate(results.people.values()))), range(len(labels))
    for at, (label, match) in enumerate(zip(labels, matches, strict=True)):
        if match.entrant:
            continue
        met = (other for other in everyone if not rounds[label].isdisjoint(rounds[labels[other]]))
        is_settled = {*met, *(other for other in everyone[at:] if not matches[other].entrant)}
        twins = [
            other for other in own_roll.alike(match.person, is_settled) if other not in is_settled
        ]
        if twins:
            same = [(f"{TWIN}{other}", _same_as(labels[other])) for other in twins]
            match.answer, match.choices = (
                "",
                [*same, *(match.choices or [(NEW, _("A new entrant"))])],
            )
    return matches


def _against(roll: Roll, matches: list[Match], always_ask: bool = False) -> list[Match]:
    """`always_ask` is for a name typed alone, which may well be a namesake at the door."""
    same = [roll.same(match.person) for match in matches]
    sure = {pk for pk, count in Counter(same).items() if pk and count == 1 and not always_ask}
    for match, pk in zip(matches, same, strict=True):
        if pk in sure:
            match.answer = str(pk)
        elif alike := dict.fromkeys([*filter(None, [pk]), *roll.alike(match.person, but=sure)]):
            known = [
                (str(one), _same_as(_described(roll, one))) for one in alike if one not in sure
            ]
            if known:
                match.answer, match.choices = "", [*known, (NEW, _("A new entrant"))]
    return matches


def _described(roll: Roll, pk: int) -> str:
    person, label = roll.people[pk], roll.labels[pk]
    return person.in_full if label == person.name else label


def _same_as(name: str) -> str:
    return _("The same person as %(name)s") % {"name": name}

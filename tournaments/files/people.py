"""A person as a list names them, and how two people are told apart or taken for one."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from functools import cached_property
from itertools import islice
from typing import NamedTuple, TypeVar

from django.utils.translation import gettext as _

from accounts.nicks import search_key
from tournaments.files.cells import DETAIL_LENGTH, NAME_LENGTH, from_text, name_key, tidy

Key = TypeVar("Key", bound=Hashable)

MOST_CATEGORIES = 5
# In a shorter name, one letter makes another name: Inga and Inta.
SHORTEST_MISTYPED = 8
MOST_SUGGESTED = 5

# A phone number, a personal code or an e-mail address. Not the digits in a nick.
_CONTACT = re.compile(r"(?<![\w.-])\+?\d(?:[ -]?\d){6,}(?![\w-])|[\w.+-]+@[\w.-]+\.\w+")
_WITH_ITS_LABEL = re.compile(
    rf"(?:\b(?:tel|tālr(?:unis)?|mob|тел|e-pasts)[.:\s]+)?(?:{_CONTACT.pattern})", re.IGNORECASE
)
_LIST_MARK = re.compile(r"^(?:\d{1,4}(?:[.)]\s*|[;,\s]\s*|$)|[-–•*]\s+)(?!\d)")


class Person(NamedTuple):
    name: str
    town: str = ""
    team: str = ""
    categories: tuple[str, ...] = ()

    @classmethod
    def read(cls, cells: Mapping[str, str], is_listed: bool = True) -> "Person":
        """From a row's cells by their columns.

        A list may number its names. In results a number is part of a nick, or the whole of one.
        """
        name = f"{cells.get('name', '')} {cells.get('surname', '')}".strip()
        name = _kept(without_list_mark(name)) if is_listed else _kept(name) or name
        town, team, categories = (_kept(cells.get(key, "")) for key in ("town", "team", "category"))
        return cls(name, town, team, split_categories(categories))

    @property
    def in_full(self) -> str:
        return f"{self.name} ({self.town or self.team})" if self.town or self.team else self.name

    @property
    def details(self) -> list[str]:
        return list(filter(None, (self.town, self.team, *self.categories)))

    def problem(self) -> str | None:
        if not self.name:
            return _("the player's name is missing.")
        if len(self.name) > NAME_LENGTH:
            return _("a name has at most %(count)s characters.") % {"count": NAME_LENGTH}
        if max(map(len, (self.town, self.team, *self.categories))) > DETAIL_LENGTH:
            text = _("a town, a team or a category has at most %(count)s characters.")
            return text % {"count": DETAIL_LENGTH}
        if len(self.categories) > MOST_CATEGORIES:
            return _("a player has at most %(count)s categories.") % {"count": MOST_CATEGORIES}
        return None

    def filled_from(self, other: "Person") -> "Person":
        """With the details that only the other has."""
        town, team = self.town or other.town, self.team or other.team
        return Person(self.name, town, team, self.categories or other.categories)


def without_list_mark(text: str) -> str:
    return _LIST_MARK.sub("", text)


def has_contact(text: str) -> bool:
    return bool(_CONTACT.search(text))


def are_from_different_towns(one: Person, other: Person) -> bool:
    return bool(one.town and other.town) and search_key(one.town) != search_key(other.town)


def split_categories(text: str) -> tuple[str, ...]:
    return tuple({name_key(one): one for one in map(tidy, re.split("[,;]", text)) if one}.values())


def labels(people: Mapping[Key, Person]) -> dict[Key, str]:
    """A different one for each. Namesakes get their town or team, or else a number."""
    names = Counter(name_key(person.name) for person in people.values())
    taken, found = {name for name, count in names.items() if count == 1}, {}
    numbers = Counter[str]()
    for key, person in people.items():
        label, detail = person.name, person.town or person.team
        if names[name_key(label)] > 1:
            label = _with(person.name, detail) if detail else label
            while name_key(label) in taken:
                numbers[name_key(person.name)] += 1
                label = _with(person.name, str(numbers[name_key(person.name)] + 1))
            taken.add(name_key(label))
        found[key] = label
    return found


def spelt_alike(people: Mapping[Key, Person]) -> dict[Key, Person]:
    """Each team and category as it was first spelt, whatever its case and diacritics elsewhere."""
    teams: dict[str, str] = {}
    categories: dict[str, str] = {}
    return {
        key: one._replace(
            team=teams.setdefault(search_key(one.team), one.team),
            categories=tuple({categories.setdefault(search_key(c), c): 0 for c in one.categories}),
        )
        for key, one in people.items()
    }


class Roll:
    """The people on a list, for looking up those of a file."""

    def __init__(self, people: Mapping[int, Person]) -> None:
        self.people, self.labels = people, labels(people)
        self._named: defaultdict[str, list[int]] = defaultdict(list)
        self._labelled = {name_key(label): key for key, label in self.labels.items()}
        for key, person in people.items():
            self._named[name_key(person.name)].append(key)

    @cached_property
    def _words(self) -> dict[int, frozenset[str]]:
        return {key: _words(person.name) for key, person in self.people.items()}

    @cached_property
    def _by_word(self) -> dict[str, set[int]]:
        return self._index(iter)

    @cached_property
    def _by_slip(self) -> dict[str, set[int]]:
        return self._index(_slips)

    def _index(self, forms: Callable[[frozenset[str]], Iterator[str]]) -> dict[str, set[int]]:
        found = defaultdict(set)
        for key, words in self._words.items():
            for form in forms(words):
                found[form].add(key)
        return found

    def each_once(self, people: Iterable[Person]) -> list[int | None]:
        """Who each of one event's people is. Of two who pass for the same one, neither is."""
        keys = [self.same(person) for person in people]
        count = Counter(keys)
        return [key if count[key] == 1 else None for key in keys]

    def near(self, person: Person) -> list[int]:
        """Those who differ at most by diacritics, the words' order or a typo. Quick on any list."""
        found = (self._by_slip.get(slip, ()) for slip in _slips(_words(person.name)))
        return sorted({key for keys in found for key in islice(keys, MOST_SUGGESTED)})

    def doubles(self) -> list[tuple[int, int]]:
        """Pairs on the list who are `near`, or differ by an initial, and not by their towns."""
        pairs, by_initial = set[tuple[int, int]](), self._index(_with_an_initial)
        for key, person in self.people.items():
            in_full = by_initial.get(" ".join(sorted(self._words[key])), ())
            for other in {*self.near(person), *islice(in_full, MOST_SUGGESTED)} - {key}:
                if not are_from_different_towns(person, self.people[other]):
                    pairs.add((min(key, other), max(key, other)))
        return sorted(pairs)

    def same(self, person: Person) -> int | None:
        """The only one of that very name, unless they are from another town."""
        named, town = self._named.get(name_key(person.name), []), search_key(person.town)
        if not named:
            return self._labelled.get(name_key(person.name))
        if len(named) == 1:
            listed = search_key(self.people[named[0]].town)
            return named[0] if not town or listed in ("", town) else None
        return (
            self._labelled.get(name_key(person.in_full)) if person.in_full != person.name else None
        )

    def alike(self, person: Person, but: Iterable[int] = ()) -> list[int]:
        """Those who differ by diacritics, the words' order, initials, a word more or a typo."""
        words, left_out = _words(person.name), set(but)
        mistyped = {key for slip in _slips(words) for key in self._by_slip.get(slip, ())}
        sharing = {key for word in words if len(word) > 1 for key in self._by_word.get(word, ())}
        found = mistyped | {key for key in sharing - left_out if _covers(words, self._words[key])}
        namesakes = self._named.get(name_key(person.name), [])
        return [*namesakes, *sorted(found - left_out - set(namesakes))[:MOST_SUGGESTED]]


def _kept(cell: str) -> str:
    if has_contact(cell):
        cell = _WITH_ITS_LABEL.sub("", cell).replace("()", "").strip(" ,;:-")
    return from_text(tidy(cell))


def _with(name: str, detail: str) -> str:
    return f"{name[: NAME_LENGTH - len(detail) - 3]} ({detail})"


def _words(name: str) -> frozenset[str]:
    return frozenset(re.findall(r"\w+", search_key(name)))


def _slips(words: frozenset[str]) -> Iterator[str]:
    """Two names that are a letter apart have one of these in common."""
    yield (text := " ".join(sorted(words)))
    if len(text) >= SHORTEST_MISTYPED:
        yield from (text[:at] + text[at + 1 :] for at, sign in enumerate(text) if sign.isalpha())


def _with_an_initial(words: frozenset[str]) -> Iterator[str]:
    for word in words if len(words) > 1 else ():
        if word.isalpha() and len(word) > 1:
            yield " ".join(sorted(words - {word} | {word[0]}))


def _covers(one: frozenset[str], other: frozenset[str]) -> bool:
    """Whether one has all of the other's words, some perhaps as initials."""
    return any(
        all(len(word) == 1 and any(w[0] == word for w in long - short) for word in short - long)
        for short, long in ((one, other), (other, one))
    )

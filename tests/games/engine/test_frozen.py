from dataclasses import FrozenInstanceError, dataclass, replace

import msgspec
import pytest

from games.engine import Deal
from games.engine.frozen import changed, derived
from games.flow.state import Occupant, TableState


@dataclass(frozen=True)
class Pile:
    cards: tuple[str, ...]
    owner: str = ""

    @derived
    def top_first(self):
        return list(reversed(self.cards))


def test_a_derived_value_is_worked_out_once_for_each_object():
    pile, other = Pile(("AC", "KC")), Pile(("9H",))
    assert pile.top_first is pile.top_first
    assert (pile.top_first, other.top_first) == (["KC", "AC"], ["9H"])


def test_a_changed_copy_is_what_replace_would_give():
    pile = Pile(("AC", "KC"), "big")
    copy = changed(pile, owner="small")
    assert copy == replace(pile, owner="small")
    assert hash(copy) == hash(Pile(("AC", "KC"), "small"))
    assert pile.owner == "big"
    with pytest.raises(FrozenInstanceError):
        copy.owner = ""


def test_a_changed_copy_derives_its_values_anew():
    pile = Pile(("AC", "KC"))
    assert pile.top_first == ["KC", "AC"]
    assert changed(pile, cards=("9H",)).top_first == ["9H"]


def test_a_field_that_an_older_format_lacked_is_copied_with_its_default():
    stored = msgspec.convert({"cards": ["AC"]}, Pile)
    assert changed(stored, cards=()) == Pile((), "")


@pytest.mark.parametrize("name", ["onwer", "top_first"])
def test_only_a_field_can_be_changed(name):
    with pytest.raises(TypeError, match=name):
        changed(Pile(()), **{name: ""})


@pytest.mark.parametrize("kind", [Deal, Occupant, TableState])
def test_no_check_is_skipped_by_copying_this_way(kind):
    assert not hasattr(kind, "__post_init__")

"""With the real solver, through the command."""

import json
import random

import pytest
from django.core.management import CommandError

from games.engine import Contract, RecordedDeal, Rules, read_record, write_record
from moderation.detection.sharing import detector, judging
from tests.moderation.detection.sharing.steps import SESSIONS, defended_together
from tests.support.cards import random_history
from tests.support.commands import command


def examine(folder, deals, *options):
    record = write_record(deals[0].rules, map(RecordedDeal, deals))
    (path := folder / "record.json").write_text(json.dumps(record))
    return command("detect_sharing", path, *options)


@pytest.mark.slow
@pytest.mark.parametrize("name", SESSIONS)
def test_defenders_who_share_are_told_from_honest_ones(name):
    deals = [
        detector.read(number, range(3), deal.declarer, judging.judge(deal))
        for number, deal in enumerate(defended_together(name), 1)
    ]
    assert bool(detector.defenders(deals, 0, 1)) == (SESSIONS[name]["sharing"] == [0, 1])


@pytest.mark.slow
def test_a_record_is_examined_with_no_database(tmp_path):
    deals = [each.deal for each in read_record(SESSIONS["sharing at every card"]["record"])]
    assert json.loads(examine(tmp_path, deals, "--json"))["pairs"] == [
        {"seats": [0, 1], "deals": 30, "suspected": True},
        {"seats": [0, 2], "deals": 27, "suspected": False},
        {"seats": [1, 2], "deals": 30, "suspected": False},
    ]


@pytest.mark.slow
def test_at_four_seats_every_contract_is_taken_and_a_rondo_has_no_choices(tmp_path):
    rules = next(rules for rules in Rules if rules.has_rondo)
    played = (list(random_history(random.Random(seed), rules, 4))[-1] for seed in range(400))
    by_contract = {deal.contract: deal for deal in played if len(deal.plays) > 6}
    assert {*by_contract} == {Contract.LIELAIS, Contract.ZOLE, Contract.MAZA_ZOLE, Contract.RONDO}
    for contract, deal in by_contract.items():
        assert bool(judging.judge(deal)) == (contract is not Contract.RONDO)
        report = examine(tmp_path, [deal])
        assert report.count("Deals: 1") == (contract is not Contract.RONDO)
        assert report.count("nothing found") == 6


def test_judging_stops_when_a_deals_time_is_spent():
    asked = []
    deal = defended_together("honest, by search")[0]
    assert judging.judge(deal, run=lambda job: asked.append(job) or (None, 0.2)) == []
    assert len(asked) == 2


def test_a_file_that_is_no_record_is_refused_by_name(tmp_path):
    (path := tmp_path / "notes.json").write_text("{")
    with pytest.raises(CommandError, match=r"notes\.json: not one JSON object"):
        command("detect_sharing", path)

"""Sessions whose players are known to be honest or not. They are other programs than ours."""

import json
from pathlib import Path

from games.engine import read_record

LINES = (Path(__file__).parents[3] / "cases" / "sharing.jsonl").read_text().splitlines()
SESSIONS = {session["name"]: session for session in map(json.loads, LINES)}


def defended_together(name):
    """By seats 0 and 1."""
    deals = (recorded.deal for recorded in read_record(SESSIONS[name]["record"]))
    return [deal for deal in deals if deal.declarer == 2]

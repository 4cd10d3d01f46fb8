"""One player's deals beside the others'."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass

from django.db.models import Count

from games import wording
from games.bots import Level
from games.engine import Bid, Contract
from training.daily import boards, matchpoints
from training.models import Play, SetEntry
from training.sets.dealing import DEALS_A_DAY

# Of the day's matchpoints.
FAR_BETTER = 0.25


@dataclass
class Fate:
    """One way in which a deal was bid and ended."""

    bid: object
    contract: object
    score: int
    permille: int
    players: int
    levels: list[Level]
    is_own: bool


def fates(own: Play) -> list[Fate]:
    """The best first. Only someone who has finished the deal may see them."""
    others = own.deal.plays.filter(entry__ranked_deals__gte=own.deal.number).exclude(pk=own.pk)
    is_ranked = own.entry.ranked_deals >= own.deal.number
    groups = list(
        others.values_list("bid", "contract", "score", "entry__level").annotate(Count("pk"))
    )
    own_way = (own.bid, own.contract, own.score or 0)
    field: Counter[int] = Counter([own_way[2]] * is_ranked)
    for _, _, score, _, number in groups:
        field[score] += number
    found: dict[tuple[str, str, int], Fate] = {}
    for bid, contract, score, level, number in [(*own_way, "", 1), *groups]:
        is_own = (bid, contract, score) == own_way
        rivals = field if is_own and not is_ranked else field - Counter([score])
        share = matchpoints.permille(matchpoints.share(score, rivals))
        # A declarer's bid already names the contract.
        played = wording.CONTRACTS[Contract(contract)] if bid in ("", Bid.PASS) else ""
        blank = Fate(bid and wording.BIDS[Bid(bid)], played, score, share, 0, [], is_own)
        fate = found.setdefault((bid, contract, score), blank)
        if level:
            fate.levels = [each for each in Level if each in (level, *fate.levels)]
        else:
            fate.players += number
    return sorted(found.values(), key=lambda fate: (-fate.score, -fate.players))


def outdone(entry: SetEntry, user_ids: Collection[int]) -> dict[int, int]:
    """Those of the users whom this entry beat by far on the deals that they finished before it.

    Each comes with the lead, in thousandths of the day's matchpoints.
    """
    plays = Play.objects.filter(deal__deal_set=entry.deal_set_id, finished_at__isnull=False)
    theirs = list(plays.filter(entry__user__in=user_ids).select_related("entry", "deal"))
    if not theirs:
        return {}
    own = {play.deal_id: play.finished_at for play in plays.filter(entry=entry)}
    field = boards.counts([entry.deal_set_id])[entry.deal_set_id].field
    shares = field.shares(entry.scores)
    leads: dict[int, float] = {}
    for play in theirs:
        user, index, later = play.entry.user_id, play.deal.number - 1, own[play.deal_id]
        if user and play.finished_at and later and play.finished_at < later:
            other = field.shares(play.entry.scores, play.entry.ranked_deals)[index]
            leads[user] = leads.get(user, 0) + (shares[index] - other) / DEALS_A_DAY
    return {user: matchpoints.permille(lead) for user, lead in leads.items() if lead >= FAR_BETTER}

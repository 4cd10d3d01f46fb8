"""Starting, playing and finishing deals."""

from dataclasses import replace

from games.engine.claims import claimed_move, may_claim
from games.engine.deal import Deal, Phase
from games.engine.moves import Action, Move
from games.engine.pules import PuleChange
from games.engine.rules import Bid, Contract
from games.engine.seats import TableSeat
from games.engine.shuffle import Shuffle, commitment, deal_from
from games.engine.tally import DealResult, Tally
from games.engine.view import seat_view
from games.flow import leaving
from games.flow.commands import Refusal, RefusedError
from games.flow.events import DealFinished, Dealt, Moved, Mover, News, SessionStarted
from games.flow.state import Stage
from games.flow.step import Step

RECENT_RESULTS = 6

_CONTRACT_NEWS = {
    Contract.LIELAIS: News.PICKED,
    Contract.ZOLE: News.ZOLE,
    Contract.MAZA_ZOLE: News.MAZA_ZOLE,
    Contract.GALDS: News.GALDS,
    Contract.RONDO: News.RONDO,
}
_PASSED_NEWS = {
    PuleChange.NONE: News.PASSED,
    PuleChange.COMMON_WRITTEN: News.PULE,
    PuleChange.TWO_WRITTEN: News.TWO_PULES,
}


def deal_next(step: Step) -> None:
    if step.state.in_session:
        step.check_time_limit()
        if step.state.out_of_time or step.state.queue:
            leaving.conclude_deal(step)
            return
    state, options = step.state, step.state.options
    if state.in_session:
        forehand = state.current_deal.next_forehand_seat
    else:
        # As good as a die, and it tells nothing of the seed.
        forehand = TableSeat(int(commitment(state.seed), 16) % options.seats)
        step.update(tally=Tally.blank(options.seats), recent=(), ending=None)
        step.events.append(SessionStarted(state.players))
    if state.planned_cards_dealt < len(options.plan.cards):
        deal, shuffle = options.plan.cards[state.planned_cards_dealt], None
        step.update(planned_cards_dealt=state.planned_cards_dealt + 1)
    else:
        shuffle = Shuffle(state.seed, tuple(occupant.entropy for occupant in state.occupants))
        deal = deal_from(
            shuffle.deck(),
            options.rules,
            forehand,
            seats=options.seats,
            maza_zole=options.maza_zole,
        )
    step.events.append(Dealt(step.state.tally.deals + 1, deal, shuffle))
    seats = tuple(
        replace(
            occupant,
            ready=not occupant.is_person,
            misses_in_deal=0,
            last_deal_changes=0,
            entropy="",
        )
        for occupant in state.occupants
    )
    step.enter(Stage.DEAL, deal=deal, seats=seats, seed=step.next_seed, claimed_tricks=0)


def deal_if_all_ready(step: Step) -> None:
    state = step.state
    # The others' clicks neither cut an absent player's time short, nor start one deal too many.
    if state.awaits_return:
        return
    awaited = [o for o in state.occupants if not (state.keeps_seats and o.moves_by_itself)]
    if state.stage is not Stage.DEAL and state.is_full and all(o.ready for o in awaited):
        deal_next(step)


def make_move(step: Step, seat: TableSeat, move: Move, mover: Mover) -> None:
    if (hand := step.state.hand_of(seat)) is None:
        raise RefusedError(Refusal.SITTING_OUT)
    deal = step.state.current_deal.after(hand, move)
    step.update(deal=deal, seq=step.state.seq + 1)
    step.events.append(Moved(deal.move_count, seat, move, mover))
    if move.action is Action.CONCEDE:
        step.announce(News.CONCEDED, seat)
    elif move.action is Action.BID:
        _announce_bid(step, seat, deal)
    if deal.phase is Phase.OVER:
        _finish(step)


def claim(step: Step, seat: TableSeat) -> None:
    """Play the deal out, so that it is recorded and scored like any other."""
    deal = step.state.current_deal
    if not may_claim(view := seat_view(deal, step.state.hand_of(seat))):
        raise RefusedError(Refusal.NOT_NOW)
    step.update(claimed_tricks=len(view.hand))
    step.announce(News.CLAIMED, seat)
    while (turn := step.state.turn) is not None:
        make_move(step, turn, claimed_move(step.state.current_deal), Mover.TABLE)


def _finish(step: Step) -> None:
    deal = step.state.current_deal
    tally, result = step.state.tally.after(deal)
    step.enter(Stage.RESULT, tally=tally, recent=(*step.state.recent, result)[-RECENT_RESULTS:])
    step.events.append(DealFinished(step.state.players, deal, result, tally))
    _announce_result(step, result)
    step.check_time_limit()
    if not step.state.awaits_return:
        leaving.conclude_deal(step)


def _announce_bid(step: Step, seat: TableSeat, deal: Deal) -> None:
    if deal.contract is None and deal.bids[-1] is Bid.MAZA_ZOLE:
        step.announce(News.BID_MAZA_ZOLE, seat)
    elif deal.contract is Contract.ZOLE and Bid.MAZA_ZOLE in deal.bids:
        step.announce(News.OVERCALLED, seat)
    elif deal.contract in _CONTRACT_NEWS:
        declarer = None if deal.declarer is None else deal.lineup.seat_of(deal.declarer)
        step.announce(_CONTRACT_NEWS[deal.contract], declarer)


def _announce_result(step: Step, result: DealResult) -> None:
    scores, outcome = result.scores, result.outcome
    if outcome.contract is Contract.PASSED:
        step.announce(_PASSED_NEWS[result.pule_change])
    for seat in step.state.seated:
        if seat == outcome.declarer or (outcome.declarer is None and scores[seat] < 0):
            step.announce(News.WON if scores[seat] > 0 else News.LOST, seat, scores[seat])

"""Starting, playing and finishing deals."""

from dataclasses import replace

from games.engine.deal import Phase
from games.engine.moves import Action, Move
from games.engine.rules import SEATS, Contract, seat_after
from games.engine.shuffle import Shuffle, commitment, deal_from
from games.engine.tally import DealResult, Tally
from games.flow import seating
from games.flow.events import DealFinished, Dealt, Moved, Mover, News, SessionStarted
from games.flow.state import Departure, Stage
from games.flow.step import Step

RECENT_RESULTS = 6

_CONTRACT_NEWS = {
    Contract.LIELAIS: News.PICKED,
    Contract.ZOLE: News.ZOLE,
    Contract.MAZA_ZOLE: News.MAZA_ZOLE,
    Contract.GALDS: News.GALDS,
    Contract.PASSED: News.PASSED,
}


def deal_next(step: Step) -> None:
    state = step.state
    if state.in_session:
        forehand = seat_after(state.current_deal.forehand)
    else:
        # As good as a coin, and it tells nothing of the seed.
        forehand = int(commitment(state.seed), 16) % len(SEATS)
        step.update(tally=Tally(), recent=(), ending=None)
        step.events.append(SessionStarted(state.occupants))
    shuffle = Shuffle(state.seed, tuple(occupant.entropy for occupant in state.occupants))
    deal = state.preset or deal_from(shuffle.deck(), state.options.rules, forehand)
    step.events.append(Dealt(step.state.tally.deals + 1, deal, None if state.preset else shuffle))
    seats = tuple(
        replace(occupant, ready=not occupant.is_person, misses_in_deal=0, entropy="")
        for occupant in state.occupants
    )
    step.enter(Stage.DEAL, deal=deal, seats=seats, seed=step.next_seed, preset=None)


def deal_if_all_ready(step: Step) -> None:
    state = step.state
    if state.stage is not Stage.DEAL and state.is_full and all(o.ready for o in state.occupants):
        deal_next(step)


def make_move(step: Step, seat: int, move: Move, mover: Mover) -> None:
    deal = step.state.current_deal.after(seat, move)
    step.update(deal=deal, seq=step.state.seq + 1)
    step.events.append(Moved(deal.move_count, seat, move, mover))
    if move.action is Action.CONCEDE:
        step.announce(News.CONCEDED, seat)
    elif move.action is Action.BID and deal.contract:
        writes_pule = deal.contract is Contract.PASSED and deal.rules.has_pules
        step.announce(News.PULE if writes_pule else _CONTRACT_NEWS[deal.contract], deal.declarer)
    if deal.phase is Phase.OVER:
        _finish(step)


def _finish(step: Step) -> None:
    deal = step.state.current_deal
    tally, result = step.state.tally.after(deal)
    step.enter(Stage.RESULT, tally=tally, recent=(*step.state.recent, result)[-RECENT_RESULTS:])
    step.events.append(DealFinished(step.state.occupants, deal, result, tally))
    _announce_result(step, result)
    for seat, occupant in enumerate(step.state.occupants):
        if occupant.departure is None and (occupant.away or occupant.last_deal):
            seating.depart(step, seat, Departure.AWAY if occupant.away else Departure.LAST_DEAL)
    seating.clear_departed(step)


def _announce_result(step: Step, result: DealResult) -> None:
    scores, declarer = result.scores, result.outcome.declarer
    for seat in SEATS:
        lost_galds = result.outcome.contract is Contract.GALDS and scores[seat] < 0
        if seat == declarer or lost_galds:
            step.announce(News.WON if scores[seat] > 0 else News.LOST, seat, scores[seat])

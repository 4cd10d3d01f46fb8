"""Writes a step's events into rows."""

from collections.abc import Sequence
from dataclasses import replace

from django.utils import timezone

from games import signals
from games.engine import Contract, RecordedDeal, card_points
from games.engine.record.writing import write_deal
from games.flow import events
from games.flow.state import Stage, TableRatings, TableState
from games.models import DealRecord, Incident, Participant, Seat, Session
from games.rater import rater
from games.tables import sql
from games.tables.roll_call import call_to_newcomers


class Recorder:
    """`state` gains the new rows' ids and the ratings."""

    def __init__(self, table_id: int, state: TableState) -> None:
        self.table_id = table_id
        self.state = state

    def record(self, happened: Sequence[events.Event]) -> None:
        for event in happened:
            self._record(event)
        reseating = events.Seated | events.Unseated | events.Renamed | events.SessionEnded
        if self.state.stage is Stage.WAITING and any(isinstance(e, reseating) for e in happened):
            self._show(rater().preview(self.state.options, self.state.seats))

    def _record(self, event: events.Event) -> None:
        match event:
            case events.Moved():
                sql.log_moves([(self._deal_id, event)])
            case events.Seated() if self.state.is_called:
                call_to_newcomers(self.table_id, self.state)
            case events.Unseated() if event.occupant.is_person:
                Seat.objects.filter(user=event.occupant.user_id).delete()
            case events.SessionStarted():
                self._start_session(event)
            case events.Dealt():
                self._deal(event)
            case events.DealFinished():
                self._finish_deal(event)
            case events.SessionEnded():
                self._end_session(event)
            case events.Lapsed():
                self._blame(event)

    def _show(self, ratings: TableRatings | None) -> None:
        if ratings:
            self.state = replace(self.state, ratings=ratings)

    def _start_session(self, event: events.SessionStarted) -> None:
        options = self.state.options
        session = Session.objects.create(
            table_id=self.table_id,
            rules=options.rules,
            private=options.private,
            seats=options.seats,
            maza_zole_win=options.maza_zole.win,
            maza_zole_loss=options.maza_zole.loss,
            planned_deals=options.plan.deals,
        )
        Participant.objects.bulk_create(
            Participant(session=session, seat=seat, user_id=who.user_id, computer=who.computer)
            for seat, who in enumerate(event.players)
        )
        self.state = replace(self.state, session_id=session.pk)
        self._show(rater().start(session.pk, options, event.players))

    def _deal(self, event: events.Dealt) -> None:
        row = DealRecord.objects.create(
            session_id=self._session_id,
            number=event.number,
            sitting_out=next(iter(event.deal.lineup.sitting_out), None),
            record=write_deal(RecordedDeal(event.deal, event.shuffle)),
        )
        self.state = replace(self.state, deal_id=row.pk)

    def _finish_deal(self, event: events.DealFinished) -> None:
        sql.finish_deal(self._deal_id, write_deal(RecordedDeal(event.deal)), event.result)
        if event.result.outcome.contract is not Contract.PASSED:
            sql.count_played_deals(self._session_id, event.tally.played)
        self._show(rater().count_deal(self._session_id, event.players, event.result, event.tally))
        plan = self.state.options.plan
        signals.deal_finished.send(Recorder, table_id=self.table_id, plan=plan, tally=event.tally)

    def _end_session(self, event: events.SessionEnded) -> None:
        self._show(end_session(self._session_id, event))
        if ending := self.state.ending:
            self.state = replace(self.state, ending=replace(ending, ratings=self.state.ratings))

    def _blame(self, event: events.Lapsed) -> None:
        own = other = 0
        declarer, hand = event.deal.declarer, event.deal.lineup.hand_of(event.seat)
        for trick in event.deal.tricks:
            defended_together = declarer not in (None, hand, trick.winner)
            if trick.winner == hand or defended_together:
                own += card_points(trick.cards)
            else:
                other += card_points(trick.cards)
        incident = Incident.objects.create(
            user_id=event.user_id,
            deal_id=self._deal_id,
            lapse=event.lapse,
            moves_made=event.deal.move_count,
            own_card_points=own,
            other_card_points=other,
        )
        signals.incident_recorded.send(Recorder, incident=incident)

    @property
    def _session_id(self) -> int:
        assert self.state.session_id is not None
        return self.state.session_id

    @property
    def _deal_id(self) -> int:
        assert self.state.deal_id is not None
        return self.state.deal_id


def end_session(session_id: int, event: events.SessionEnded) -> TableRatings | None:
    """Write a session's end, and have it settled."""
    Session.objects.filter(pk=session_id).update(
        ended_at=timezone.now(), completed=event.completes_match
    )
    totals = event.tally.final_totals
    for seat, (player, points) in enumerate(zip(event.players, totals, strict=True)):
        Participant.objects.filter(session=session_id, seat=seat).update(
            points=points, departure=player.departure or ""
        )
    settled = rater().settle(session_id)
    signals.session_ended.send(
        Session, session_id=session_id, players=event.players, tally=event.tally
    )
    return settled

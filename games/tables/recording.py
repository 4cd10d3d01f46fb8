"""Writes a step's events into rows, and passes them on to the apps above."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from django.db import IntegrityError, transaction
from django.db.models import Q
from django.dispatch import Signal
from django.utils import timezone

from accounts.models import User
from games import chat, signals
from games.engine import Contract, RecordedDeal, card_points
from games.engine.record import write_deal
from games.flow import events
from games.flow.commands import Refusal, RefusedError
from games.flow.state import Stage, TableRatings, TableState
from games.models import DealRecord, Incident, Participant, Seat, Session
from games.tables import sql
from realtime import broadcast


class Recorder:
    """`state` gains the new rows' ids and the ratings; `lines` are the chat's new events."""

    def __init__(self, table_id: int, state: TableState) -> None:
        self.table_id = table_id
        self.state = state
        self.lines: list[chat.LineData] = []

    def record(self, happened: Sequence[events.Event]) -> None:
        for event in happened:
            self._record(event)
        reseated = any(isinstance(event, events.Seated | events.Unseated) for event in happened)
        ended = any(isinstance(event, events.SessionEnded) for event in happened)
        if (reseated or ended) and self.state.stage is Stage.WAITING:
            self._tell(signals.seats_changed, options=self.state.options, seats=self.state.seats)

    def _record(self, event: events.Event) -> None:
        match event:
            case events.Moved():
                sql.log_move(self._deal_id, event)
            case events.Announced():
                self.lines.append(chat.announce(self.table_id, event))
            case events.Seated() if event.occupant.user_id is not None:
                self._seat(event.occupant.user_id)
            case events.Unseated():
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

    def _tell(self, signal: Signal, **facts: Any) -> None:
        for _, answer in signal.send(Recorder, standing=self.state.standing, **facts):
            if isinstance(answer, TableRatings):
                self.state = replace(self.state, standing=answer)

    def _seat(self, user_id: int) -> None:
        # Locked, so that a ban given at this very moment either sees the seat or is seen here.
        user = User.objects.lock(user_id)
        if user.is_banned or not user.is_active:
            raise RefusedError(Refusal.BANNED)
        others = User.objects.filter(seat__table=self.table_id)
        if others.filter(Q(ignored=user_id) | Q(ignored_by=user_id)).exists():
            raise RefusedError(Refusal.IGNORED)
        try:
            with transaction.atomic():
                Seat.objects.create(user_id=user_id, table_id=self.table_id)
        except IntegrityError:
            raise RefusedError(Refusal.ALREADY_SEATED) from None
        broadcast.publish(broadcast.user_group(user_id), {"type": "seat.taken"})

    def _start_session(self, event: events.SessionStarted) -> None:
        options = self.state.options
        session = Session.objects.create(
            table_id=self.table_id, rules=options.rules, private=options.private
        )
        Participant.objects.bulk_create(
            Participant(session=session, seat=seat, user_id=who.user_id, computer=who.computer)
            for seat, who in enumerate(event.players)
        )
        self.state = replace(self.state, session_id=session.pk)
        self._tell(
            signals.session_started, session_id=session.pk, options=options, players=event.players
        )

    def _deal(self, event: events.Dealt) -> None:
        row = DealRecord.objects.create(
            session_id=self._session_id,
            number=event.number,
            record=write_deal(RecordedDeal(event.deal, event.shuffle)),
        )
        self.state = replace(self.state, deal_id=row.pk)

    def _finish_deal(self, event: events.DealFinished) -> None:
        row, outcome = DealRecord.objects.filter(pk=self._deal_id), event.result.outcome
        row.update(
            record=row.values_list("record", flat=True).get()
            | write_deal(RecordedDeal(event.deal)),
            finished_at=timezone.now(),
            contract=outcome.contract,
            declarer=outcome.declarer,
            won=outcome.won,
            margin=outcome.margin,
            scores=event.result.scores,
        )
        if outcome.contract is not Contract.PASSED:
            Session.objects.filter(pk=self._session_id).update(played_deals=event.tally.played)
        self._tell(
            signals.deal_finished,
            session_id=self._session_id,
            deal_id=self._deal_id,
            players=event.players,
            result=event.result,
            tally=event.tally,
        )

    def _end_session(self, event: events.SessionEnded) -> None:
        session_id = self._session_id
        Session.objects.filter(pk=session_id).update(ended_at=timezone.now())
        for seat, player in enumerate(event.players):
            Participant.objects.filter(session=session_id, seat=seat).update(
                points=event.tally.final_totals[seat], departure=player.departure or ""
            )
        self._tell(
            signals.session_ended, session_id=session_id, players=event.players, tally=event.tally
        )
        if ending := self.state.ending:
            self.state = replace(self.state, ending=replace(ending, standing=self.state.standing))

    def _blame(self, event: events.Lapsed) -> None:
        own = other = 0
        declarer = event.deal.declarer
        for trick in event.deal.tricks:
            defended_together = declarer not in (None, event.seat, trick.winner)
            if trick.winner == event.seat or defended_together:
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

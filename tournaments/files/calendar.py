"""iCalendar files. An entry's id is its address, so reading it again updates the same one."""

from collections.abc import Iterable, Mapping
from datetime import UTC, datetime, timedelta

from icalendar import Alarm, Calendar, Component, Event, vDuration

from accounts.wordfilter import masked
from tournaments.models import Tournament

ALARM_BEFORE = timedelta(minutes=10)
REFRESH_HOURS = 6


def entry(tournament: Tournament, url: str, town: str = "", held_by: str = "") -> Event:
    start, is_off = tournament.starts_at.astimezone(UTC), tournament.stage == "called_off"
    length = timedelta(minutes=tournament.rounds * tournament.minutes)
    event = Event()
    _add(event, {"uid": url, "url": url, "summary": tournament.name})
    _add(event, {"description": f"{held_by}\n{url}".strip()})
    _add(event, {"dtstart": start, "dtend": start + length, "dtstamp": datetime.now(UTC)})
    _add(event, {"sequence": tournament.version, "status": "CANCELLED" if is_off else "CONFIRMED"})
    if tournament.online:
        event.add_component(alarm := Alarm())
        _add(alarm, {"action": "DISPLAY", "description": tournament.name, "trigger": -ALARM_BEFORE})
    elif place := ", ".join(filter(None, (masked(tournament.venue), town))):
        event.add("location", place)
    return event


def file(entries: Iterable[Event], feed_name: str = "") -> str:
    """With a name, it is one to subscribe to."""
    calendar = Calendar()
    _add(calendar, {"prodid": "-//Zole//Tournaments//EN", "version": "2.0"})
    if feed_name:
        _add(calendar, {"name": feed_name, "x-wr-calname": feed_name})
        calendar.add("x-published-ttl", f"PT{REFRESH_HOURS}H")
        again = vDuration(timedelta(hours=REFRESH_HOURS))
        calendar.add("refresh-interval", again, {"VALUE": "DURATION"})
    for event in entries:
        calendar.add_component(event)
    return bytes(calendar.to_ical()).decode()


def _add(component: Component, properties: Mapping[str, object]) -> None:
    for key, value in properties.items():
        component.add(key, value)

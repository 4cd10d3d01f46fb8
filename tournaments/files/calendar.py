from datetime import UTC, datetime, timedelta

from icalendar import Alarm, Calendar, Event

ALARM_BEFORE = timedelta(minutes=10)


def event(name: str, url: str, start: datetime, minutes: int, *, cancelled: bool) -> str:
    """An iCalendar file. A second download updates the same entry, as its id is the address."""
    entry, alarm, file = Event(), Alarm(), Calendar()
    start = start.astimezone(UTC)
    for component, properties in (
        (file, {"prodid": "-//Zole//Tournaments//EN", "version": "2.0"}),
        (entry, {"uid": url, "url": url, "summary": name, "description": url}),
        (entry, {"dtstart": start, "dtend": start + timedelta(minutes=minutes)}),
        (entry, {"dtstamp": datetime.now(UTC), "sequence": int(cancelled)}),
        (entry, {"status": "CANCELLED" if cancelled else "CONFIRMED"}),
        (alarm, {"action": "DISPLAY", "description": name, "trigger": -ALARM_BEFORE}),
    ):
        for key, value in properties.items():
            component.add(key, value)
    entry.add_component(alarm)
    file.add_component(entry)
    return bytes(file.to_ical()).decode()

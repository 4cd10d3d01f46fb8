from django import template

from lobby import hours, listing

register = template.Library()

NAMES_SHOWN = 3

register.simple_tag(hours.usual_hours)


@register.simple_tag
def waiting_players() -> list[str]:
    """Some of those at public tables that anyone could join."""
    rows = (each.row for each in listing.open_tables(())[0] if each.has_room_for_anyone)
    return [who.name for row in rows for who in row.sitters if who.is_person][:NAMES_SHOWN]

import segno
from django import template
from django.db.models import QuerySet
from django.utils.formats import number_format
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.wordfilter import masked
from games import tables
from games.flow.options import Pace
from tournaments.models import Entrant, RoundTable, Tournament
from tournaments.real import helpers
from tournaments.rules.big_points import BY_PLACE

register = template.Library()

PLACES_SHOWN = 10


@register.filter
def big_points(value: float) -> str:
    return number_format(f"{value:.2f}".rstrip("0").rstrip("."))


register.filter(masked)


@register.filter
def clock(seconds: int) -> str:
    """As countdown.js writes it."""
    hours, minutes = divmod(seconds // 60, 60)
    return f"{hours}:{minutes:02}:{seconds % 60:02}" if hours else f"{minutes}:{seconds % 60:02}"


@register.filter
def seconds_a_move(pace: str) -> int:
    return round(tables.timing().per_decision(Pace(pace)))


@register.simple_tag
def qr_code(link: str) -> SafeString:
    code = segno.make(link, error="m", micro=False)
    return mark_safe(
        code.svg_inline(omitsize=True, svgclass="qr", light="#fff", title=_("QR code"))
    )


@register.simple_tag
def round_at(table_code: str) -> RoundTable | None:
    return RoundTable.objects.select_related("tournament").filter(game__code=table_code).first()


@register.simple_tag
def places_won(user: User) -> QuerySet[Entrant]:
    placed = Entrant.objects.filter(user=user, place__isnull=False).select_related("tournament")
    return placed.order_by("-tournament__starts_at")[:PLACES_SHOWN]


@register.simple_tag
def desks_left_behind(user: User) -> list[tuple[Tournament, User | None]]:
    """What deleting the account does: each desk, and the helper who would take it over."""
    held = Tournament.objects.filter(organiser=user, online=False).order_by("-starts_at")
    return [(tournament, helpers.heir(tournament)) for tournament in held]


@register.simple_tag
def big_points_by_place() -> dict[int, tuple[int, ...]]:
    return dict(BY_PLACE)

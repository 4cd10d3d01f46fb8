from django import template

from accounts.language_cookie import in_language
from accounts.models import Owner
from office.models import Announcement

register = template.Library()
register.filter(in_language)

ANNOUNCEMENTS_SHOWN = 3


@register.simple_tag
def site_owner() -> Owner | None:
    return Owner.objects.only("name", "email").first()


@register.simple_tag
def announcements(at_table: bool | str = False) -> list[Announcement]:
    current = Announcement.objects.current().order_by("-kind", "-starts_at")
    shown = current.restarts() if at_table else current
    return list(shown[:ANNOUNCEMENTS_SHOWN])

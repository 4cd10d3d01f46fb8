from django import template
from django.db.models import QuerySet

from clubs.models import Club
from moderation.clubs import enforcing
from moderation.models import ClubRuling

register = template.Library()


@register.simple_tag
def standing_rulings(club: Club) -> QuerySet[ClubRuling]:
    return enforcing.standing(club)

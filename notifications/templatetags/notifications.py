from django import template

from accounts.models import User
from notifications.regions import Bell

register = template.Library()


@register.simple_tag
def bell(user: User) -> Bell:
    return Bell.of(user.pk)

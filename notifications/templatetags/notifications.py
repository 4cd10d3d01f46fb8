from django import template

from accounts.models import User
from notifications.models import PushChoices
from notifications.push import keys, subscriptions
from notifications.push.forms import ChoicesForm
from notifications.regions import Bell

register = template.Library()


@register.simple_tag
def bell(user: User) -> Bell:
    return Bell.of(user.pk)


@register.inclusion_tag("notifications/push.html", takes_context=True)
def push_settings(context: template.Context, form: ChoicesForm | None = None) -> dict[str, object]:
    """`form` is one that was refused."""
    choices = PushChoices.objects.filter(user=context["user"]).first() or PushChoices()
    return {
        "is_subscribed": subscriptions.of_this_browser(context["request"]).exists(),
        "public_key": keys.public_key(),
        "form": form or ChoicesForm.showing(choices),
    }

from base64 import urlsafe_b64decode
from functools import cache
from zoneinfo import available_timezones

from cryptography.hazmat.primitives.asymmetric import ec
from django import forms
from django.conf import settings
from django.utils.translation import gettext_lazy as _

from notifications.models import PushChoices
from notifications.push import policy

AUTH_BYTES = 16
BAD_KEYS = _("The browser's keys for notifications are not valid.")
HOURS = [("", "—"), *((hour, f"{hour}:00") for hour in range(24))]


_known_zones = cache(available_timezones)


class ZoneForm(forms.Form):
    """For quiet hours by the player's own clock. The browser fills it in."""

    zone = forms.CharField(required=False, widget=forms.HiddenInput({"data-time-zone": True}))

    def clean_zone(self) -> str:
        """One that we do not know is taken for the site's."""
        zone: str = self.cleaned_data["zone"]
        return zone if zone in _known_zones() else ""


class SubscriptionForm(ZoneForm):
    endpoint = forms.CharField(max_length=1000)
    p256dh = forms.CharField(max_length=100)
    auth = forms.CharField(max_length=30)

    def clean_endpoint(self) -> str:
        endpoint: str = self.cleaned_data["endpoint"]
        if not policy.is_push_service(endpoint, settings.PUSH_HOSTS):
            raise forms.ValidationError(_("This site does not know your browser's push service."))
        return endpoint

    def clean(self) -> None:
        if self.errors:
            return
        try:
            point, auth = (
                urlsafe_b64decode(self.cleaned_data[k] + "==") for k in ("p256dh", "auth")
            )
            ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
        except ValueError:
            raise forms.ValidationError(BAD_KEYS) from None
        if len(auth) != AUTH_BYTES:
            raise forms.ValidationError(BAD_KEYS)


class ChoicesForm(ZoneForm):
    topics = forms.MultipleChoiceField(choices=policy.Topic, required=False)
    quiet_from = forms.TypedChoiceField(choices=HOURS, coerce=int, empty_value=None, required=False)
    quiet_until = forms.TypedChoiceField(
        choices=HOURS, coerce=int, empty_value=None, required=False
    )

    def clean(self) -> None:
        if self.errors:
            raise forms.ValidationError(_("Choose among the offered kinds and hours."))
        start, end = self.cleaned_data["quiet_from"], self.cleaned_data["quiet_until"]
        if (start is None) != (end is None) or (start is not None and start == end):
            raise forms.ValidationError(
                _("Quiet hours need a start and a different end. For none, leave both empty.")
            )

    @classmethod
    def showing(cls, choices: PushChoices) -> "ChoicesForm":
        return cls(initial={name: getattr(choices, name) for name in cls.base_fields})

"""What a nick chosen at sign-up must be."""

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from accounts import nicks
from accounts.wordfilter import masked


def validate_nick(nick: str) -> None:
    """Takes a normalized nick. Whether it is free is the database's question."""
    if not nicks.MIN_LENGTH <= len(nick) <= nicks.MAX_LENGTH:
        raise ValidationError(
            _("A nick has from %(min)d to %(max)d characters."),
            code="length",
            params={"min": nicks.MIN_LENGTH, "max": nicks.MAX_LENGTH},
        )
    if not nicks.SIGNS.issuperset(nick):
        raise ValidationError(
            _("Use only Latvian, English or Cyrillic letters, digits and _ - . with no spaces."),
            code="signs",
        )
    if not any(sign.isalnum() for sign in nick):
        raise ValidationError(_("A nick needs at least one letter or digit."), code="no_letter")
    if nicks.is_reserved(nick):
        raise ValidationError(_("This nick is reserved. Choose another."), code="reserved")
    if masked(nick) != nick:
        raise ValidationError(_("Choose a more polite nick."), code="rude")

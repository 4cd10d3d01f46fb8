"""What the owner should see to, for the admin's first page and for `status`."""

import shutil
from collections.abc import Iterator
from datetime import timedelta
from typing import NamedTuple

from django.conf import settings
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import mail
from accounts.models import Owner
from games.tables.setting_aside import lately_set_aside
from office.models import Chore, Error
from zolesite.operations import workers

# One night may be missed.
BACKUP_WITHIN = timedelta(hours=50)
ERRORS_WITHIN = timedelta(days=7)
GIGABYTE = 10**9


class Concern(NamedTuple):
    name: str
    text: str
    url: str = ""


def concerns() -> Iterator[Concern]:
    if not Owner.objects.exists():
        text = _("The site does not say who runs it. Give your name and e-mail address.")
        yield Concern("no_owner", text, reverse("admin:accounts_owner_change", args=[Owner.ONLY]))
    if not mail.is_set_up():
        text = _(
            "The site sends no mail, so nobody can reset a password and you hear of no error."
            " Set EMAIL_URL and EMAIL_FROM in /etc/zole.env on the server, and restart the site."
        )
        yield Concern("no_mail", text)
    if not Chore.was_done(Chore.BACKUP, BACKUP_WITHIN):
        text = _(
            "No backup has been made in the last two days."
            " Make one on the server: zole backup /var/lib/zole-backups"
        )
        yield Concern("no_backup", text)
    disk = shutil.disk_usage(settings.DATA_DIR)
    if is_filling(disk.free, disk.total):
        text = _("The disk is filling up: %(megabytes)d MB are free.")
        yield Concern("disk", text % {"megabytes": disk.free // 10**6})
    if workers.recent_deaths().count() >= workers.TOO_MANY:
        text = _("The computer players' workers keep dying. The machine may be short of memory.")
        yield Concern("workers", text)
    if count := lately_set_aside().count():
        text = _("Tables closed by a fault in the last 7 days: %(count)d.")
        yield Concern("tables_set_aside", text % {"count": count})
    if count := recent_errors().count():
        text = _("Kinds of error in the last 7 days: %(count)d.") % {"count": count}
        yield Concern("errors", text, reverse("admin:office_error_changelist"))


def is_filling(free: int, total: int) -> bool:
    """A tenth of a very large disk is still plenty."""
    return free < max(GIGABYTE, min(total // 10, 20 * GIGABYTE))


def recent_errors() -> QuerySet[Error]:
    return Error.objects.filter(last_at__gt=timezone.now() - ERRORS_WITHIN)

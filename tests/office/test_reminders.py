from datetime import timedelta

from allauth.account.models import EmailAddress
from django.utils import timezone

from moderation.models import Case
from notifications.models import Notification
from office.reminders import KIND, remind_moderators
from tests.moderation.steps import make_moderator, report


def reminded():
    remind_moderators()
    return [told.user for told in Notification.objects.current().filter(kind=KIND)]


def test_moderators_hear_once_a_day_but_not_of_their_own_case(now, users, named, mailoutbox):
    judge, accused = make_moderator(), make_moderator("Tiesnesis")
    for moderator in (judge, accused):
        address = f"{moderator.pk}@example.org"
        EmailAddress.objects.create(user=moderator, email=address, verified=True)
    report(users[0], accused)
    now.shift(timedelta(hours=23))
    assert reminded() == []
    now.shift(timedelta(hours=2))
    assert reminded() == reminded() == [judge]
    (letter,) = mailoutbox
    assert letter.to == [f"{judge.pk}@example.org"]
    assert named.name in letter.body
    now.shift(timedelta(days=1))
    assert (reminded(), len(mailoutbox)) == ([judge], 2)
    Case.objects.update(closed_at=timezone.now())
    assert reminded() == []

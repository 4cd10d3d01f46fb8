from datetime import timedelta

import pytest
from django.utils import timezone

from notifications.models import Notification
from office import announcing
from office.models import Announcement
from tests.support.tables import logged_in, seated

ADD = "/admin/office/announcement/add/"
HOUR = timedelta(hours=1)


def fields(begins=timedelta(), ends=HOUR, kind="news", **texts):
    times = {"starts_at": timezone.localtime() + begins, "ends_at": timezone.localtime() + ends}
    return {"kind": kind, **{name: f"{at:%Y-%m-%dT%H:%M}" for name, at in times.items()}, **texts}


def seen_by(browser, text):
    """As a banner, and on the bell."""
    while announcing.tell_some():
        pass
    bell = browser.get("/notifications/").text.partition("<main")[2]
    return text in browser.get("/rules/").text, text in bell


def test_it_shows_for_its_time_in_the_readers_language(now, office, users, client, monkeypatch):
    monkeypatch.setattr(announcing, "TOLD_AT_ONCE", 2)
    office.post(ADD, fields(HOUR, 3 * HOUR, text_lv="Rīt <b>svētki", text_ru="Завтра праздник"))
    anna = logged_in(users[-1])
    assert seen_by(anna, "svētki") == (False, False)
    now.shift(2 * HOUR)
    assert seen_by(anna, "Rīt &lt;b&gt;svētki") == (True, True)
    assert Notification.objects.count() == len(users) + 1
    assert "svētki" in client.get("/").text
    for language, text in {"ru": "Завтра праздник", "en": "svētki"}.items():
        anna.cookies["django_language"] = language
        assert seen_by(anna, text) == (True, True)
    now.shift(2 * HOUR)
    assert seen_by(anna, "svētki") == (False, False)


def test_a_change_tells_nobody_twice_and_a_deletion_takes_it_back(office, users):
    office.post(ADD, fields(text_lv="Rīt svētki"))
    anna, page = logged_in(users[0]), f"/admin/office/announcement/{Announcement.objects.get().pk}"
    assert seen_by(anna, "Rīt") == (True, True)
    told = set(Notification.objects.values_list("pk"))
    office.post(f"{page}/change/", fields(text_lv="Parīt svētki"))
    assert seen_by(anna, "Parīt") == (True, True)
    assert set(Notification.objects.values_list("pk")) == told
    office.post(f"{page}/delete/", {"post": "yes"})
    assert seen_by(anna, "Parīt") == (False, False)


def test_only_a_restart_is_shown_at_a_table(office, users):
    office.post(ADD, fields(text_lv="Rīt svētki")), office.post(ADD, fields(kind="restart"))
    page = logged_in(users[0]).get(seated(users).get_absolute_url()).text
    assert f"{timezone.localtime(Announcement.objects.restarts().get().ends_at):%H:%M}" in page
    assert (page.count("data-announcement"), "svētki" in page) == (1, False)


@pytest.mark.parametrize(
    ("faulty", "field"), [({}, "text_lv"), ({"ends": -HOUR, "text_en": "Hello"}, "ends_at")]
)
def test_an_empty_or_backward_one_is_refused(office, faulty, field):
    assert list(office.post(ADD, fields(**faulty)).context["adminform"].form.errors) == [field]

import pytest

from accounts.limits import allow
from tests.previews.steps import fetched
from zolesite.previews import views

ANNA, JANIS = "/picture/player/Anna.png", "/picture/player/Jānis.png"


@pytest.fixture(autouse=True)
def drawn(monkeypatch):
    pictures, draw = [], views.draw
    views._kept.clear()
    monkeypatch.setattr(views, "draw", lambda picture: pictures.append(picture) or draw(picture))
    return pictures


def test_a_picture_is_drawn_once_whatever_its_address_says(users, drawn):
    assert len({fetched(f"{ANNA}?v={number}") for number in range(3)}) == len(drawn) == 1


def test_only_the_latest_are_kept(users, drawn, monkeypatch):
    monkeypatch.setattr(views, "KEPT", 1)
    for url in (ANNA, JANIS, JANIS, ANNA):
        fetched(url)
    assert [picture.nick for picture in drawn] == ["Anna", "Jānis", "Anna"]


def test_one_address_is_refused_with_no_query(users, client, django_assert_num_queries):
    while allow(views.REQUESTS, "127.0.0.1"):
        pass
    with django_assert_num_queries(0):
        response = client.get(ANNA)
    assert (response.status_code, response["Retry-After"]) == (429, "600")
    assert client.get(ANNA, REMOTE_ADDR="192.0.2.1").status_code == 200


def test_a_site_that_has_drawn_too_much_still_serves_what_it_keeps(users, client, now):
    fetched(ANNA)
    while allow(views.ALL_DRAWINGS, ""):
        pass
    # Neither waits for a drawing in progress.
    with views._drawing:
        assert [client.get(url).status_code for url in (ANNA, JANIS)] == [200, 429]

import pytest
from django.contrib.auth.models import AnonymousUser
from django.template import Context, Template

from accounts import own_data
from accounts.models import User
from games import tables
from games.board.marks import SIGNS, TONES, Mark, mark_of, marks
from games.flow.state import Occupant
from games.models import Table
from ratings.pages.own_mark import CHANGES, SIGN_NAMES, TONE_NAMES
from tests.moderation.steps import WON, play_session
from tests.support.tables import logged_in, seated

URL = "/settings/mark/"
PINK_HEART = 'data-tone="8" viewBox="-12 -12 24 24" aria-hidden="true"><use href="/static/games/marks.svg#erci"'  # noqa: E501


def choose(user, sign="erci", tone=8):
    page = logged_in(user).post(URL, {"sign": sign, "tone": tone}, follow=True)
    user.refresh_from_db()
    return page


def drawn(user):
    return Template("{% load marks %}{% mark user %}").render(Context({"user": user}))


def test_every_sign_and_colour_has_a_name():
    assert (tuple(SIGN_NAMES), tuple(TONE_NAMES)) == (SIGNS, tuple(TONES))


def test_a_mark_is_given_until_one_is_chosen(users):
    assert mark_of(13, "") == mark_of(13, "no-such") == Mark("saule", 7)
    assert "Tava zīme ir saglabāta" in choose(users[0]).text
    assert PINK_HEART in drawn(users[0])
    assert drawn(AnonymousUser()) == drawn(None) == ""


@pytest.mark.parametrize("is_seated_first", [True, False])
def test_the_others_at_a_table_see_it(users, is_seated_first):
    if not is_seated_first:
        choose(users[0])
    table = seated(users)
    if is_seated_first:
        deal = tables.load(table.pk).deal
        choose(users[0])
        assert tables.load(table.pk).deal == deal
    assert PINK_HEART in logged_in(users[1]).get(table.get_absolute_url()).text


def test_a_chosen_mark_keeps_its_colour_beside_the_same_given_one():
    given, chosen = Occupant("", 13), Occupant("", 2, mark="saule-7")
    assert marks([given, chosen]) == [Mark("saule", 1), Mark("saule", 7)]
    assert len(set(marks([Occupant("", n, mark="erci-8") for n in range(4)]))) == 4


@pytest.mark.parametrize(("sign", "tone"), [("erci", 0), ("erci", "x"), ("<b>", 1), ("", "")])
def test_an_unknown_mark_is_refused(users, sign, tone):
    assert "Izvēlies vienu no zīmēm" in choose(users[0], sign, tone).text
    assert users[0].mark == ""


def test_a_guest_is_asked_to_sign_up(users):
    User.objects.filter(pk=users[0].pk).update(is_guest=True)
    assert choose(users[0]).request["PATH_INFO"] == "/accounts/signup/"
    assert users[0].mark == ""


def test_changes_are_limited(users):
    client = logged_in(users[0])
    for _ in range(CHANGES.count):
        client.post(URL, {"sign": "aka", "tone": 1})
    assert "pēc desmit minūtēm" in choose(users[0]).text
    assert users[0].mark == "aka-1"


def test_it_is_in_the_download_and_goes_with_the_account(users):
    choose(users[0])
    play_session(users, WON, 1)
    assert own_data.collect(users[0])["account"]["mark"] == "erci-8"
    assert "erci-8" in Table.objects.get().state
    own_data.delete_account(users[0].pk)
    assert User.objects.get(pk=users[0].pk).mark == ""
    assert "erci-8" not in Table.objects.get().state

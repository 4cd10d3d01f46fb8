import unicodedata

import pytest
from django.core.management import CommandError
from django.db import IntegrityError

from accounts.forms import SignupForm
from accounts.models import User
from games.flow.seating import COMPUTER_NAMES
from tests.accounts.steps import errors, log_in, logged_in_nick, sign_up
from tests.support.commands import command

pytestmark = pytest.mark.django_db

DECOMPOSED = unicodedata.normalize("NFD", "Jānis")
TWINS = [
    ("Jānis", "JĀNIS"),
    ("Jānis", DECOMPOSED),
    ("Anna", "Ａｎｎａ"),
    ("Маша", "мАША"),
    ("Anna", "\N{CYRILLIC SMALL LETTER A}nna"),
    ("Baiba", "\N{CYRILLIC CAPITAL LETTER VE}aiba"),
    ("Вера", "Bepa"),
    ("Oskars", "0skars"),
    ("Ilze", "llze"),
    ("Ilze", "1lze"),
    ("Ilze", "I1ze"),
    ("Ilze", "ilze"),
    ("lilija", "LiIija"),
]


def mask_rudeness(text):
    return text.replace("muļķis", "******")


@pytest.mark.parametrize("nick", ["Jo", "Ģirts_Ķēniņš", "Ёжик-7", "a.b", "x" * 20, "Botāniķis"])
def test_a_good_nick_is_kept_as_typed(client, nick):
    sign_up(client, nick)
    assert logged_in_nick(client) == nick


def test_a_nick_is_stored_composed_and_trimmed(client):
    sign_up(client, f" {DECOMPOSED} ")
    assert logged_in_nick(client) == "Jānis"


@pytest.mark.parametrize(
    ("nick", "cause"),
    [
        ("J", "no 2 līdz 20"),
        ("x" * 21, "no 2 līdz 20"),
        ("Jānis B", "bez atstarpēm"),
        ("<b>x</b>", "tikai latviešu"),
        ("An\N{ZERO WIDTH SPACE}na", "tikai latviešu"),
        ("\N{GREEK CAPITAL LETTER ALPHA}nna", "tikai latviešu"),
        ("a@b.lv", "tikai latviešu"),
        ("...", "vienam burtam"),
        *[
            (nick, "rezervēts")
            for nick in ("Viesis4821", "viesis_7", "Zīlīte", "ZILITE", "ZīIīte", "Dzenis2", "Adm1n")
        ],
    ],
)
def test_a_bad_nick_is_refused_with_its_cause(client, nick, cause):
    assert cause in errors(sign_up(client, nick))
    assert not User.objects.exists()


def test_the_word_filter_refuses_a_nick(client, settings):
    settings.WORD_FILTER = f"{__name__}.mask_rudeness"
    assert "pieklājīgāku" in errors(sign_up(client, "muļķis1"))


@pytest.mark.parametrize(("first", "second"), [*TWINS, *(pair[::-1] for pair in TWINS)])
def test_a_twin_is_refused_by_the_form_and_by_the_database(client, first, second):
    User.objects.create_user(first)
    assert "aizņemts" in errors(sign_up(client, second))
    with pytest.raises(IntegrityError):
        User.objects.create_user(second)


@pytest.mark.parametrize(
    ("first", "second"),
    [("Jānis", "Janis"), ("Aija", "Alja"), ("Alla", "Aila"), ("Нина", "Nina"), ("a.b", "a_b")],
)
def test_different_names_both_exist(client, first, second):
    User.objects.create_user(first)
    sign_up(client, second)
    assert logged_in_nick(client) == second


def test_the_loser_of_a_race_for_a_nick_gets_the_form_back(client, monkeypatch):
    save = SignupForm.try_save

    def save_after_a_rival(form, request):
        User.objects.create_user("JĀNIS")
        return save(form, request)

    monkeypatch.setattr(SignupForm, "try_save", save_after_a_rival)
    assert "aizņemts" in errors(sign_up(client, "Jānis"))
    assert User.objects.get().username == "JĀNIS"


@pytest.mark.parametrize("typed", ["Jānis", "JĀNIS", " jānis ", DECOMPOSED])
def test_login_finds_the_nick_in_any_case_and_form(client, typed):
    User.objects.create_user("Janis", password="x")
    User.objects.create_user("Jānis", password="x")
    log_in(client, typed, "x")
    assert logged_in_nick(client) == "Jānis"


def test_the_keys_follow_a_renaming():
    user = User.objects.create_user("Anna")
    user.username = "Ģirts_Ķēniņš"
    user.save(update_fields=["username"])
    assert User.objects.get(search_key="girts_kenins") == user
    assert User.objects.mistakable_for("ĢIRTS_ĶĒNIŅŠ").get() == user
    assert not User.objects.mistakable_for("Anna").exists()


def create_superuser(nick):
    command(
        "createsuperuser",
        username=nick,
        email="a@example.com",
        interactive=False,
    )


@pytest.mark.parametrize("name", COMPUTER_NAMES)
def test_nobody_signs_up_under_a_computer_players_name(client, name):
    assert "rezervēts" in sign_up(client, name).text
    assert not User.objects.exists()


def test_a_superuser_may_take_a_reserved_nick(client, monkeypatch):
    monkeypatch.setenv("DJANGO_SUPERUSER_PASSWORD", "x")
    create_superuser("admin")
    log_in(client, "Admin", "x")
    assert client.get("/admin/").status_code == 200


@pytest.mark.parametrize("nick", ["ILZE", "llze"])
def test_a_superuser_may_not_be_a_twin(nick):
    User.objects.create_user("Ilze")
    with pytest.raises(CommandError, match=r"taken|aizņemts"):
        create_superuser(nick)

"""The admin's list of players, and each one's page."""

import pytest
from django.test import Client

from accounts.models import User
from accounts.own_data import collect, delete_account
from games import tables
from moderation.casework.actions import last_entry
from moderation.models import Action, Case
from tests.accounts.steps import errors, log_in, logged_in_nick, sign_up
from tests.moderation.steps import WON, answer, any_page, decide, fresh, play_session, report
from tests.support.tables import logged_in, make_user, seated

pytestmark = pytest.mark.django_db(transaction=True)

LIST = "/admin/accounts/user/"


def page_of(user):
    return f"{LIST}{user.pk}/change/"


def renaming(user, nick="Spēlētājs7"):
    return {"new_nick": nick, "reason": "Rupjš niks.", "seen": last_entry(user.pk)}


def test_a_player_is_found_with_their_record_but_no_address_or_code(users, desk):
    janis = users[1]
    User.objects.update(email="slepens@example.org")
    play_session(users, WON)
    private = play_session(users, WON, private=True)
    report(users[0], janis)
    decide(desk, Case.objects.get(), "warn")
    found = desk.get(LIST, {"q": "janis"})
    assert list(found.context["cl"].result_list) == [janis]
    page = desk.get(page_of(janis)).text
    assert "Tā nedara." in page
    assert (page.count("Zole ["), page.count('href="/session/')) == (2, 1)
    assert private.code not in page
    assert "slepens" not in page + found.text
    assert not desk.get(LIST, {"q": "slepens"}).context["cl"].result_list
    for query in ("email__startswith", "password__gte", "cases__offence__exact"):
        assert desk.get(LIST, {query: "s"}).status_code == 400
    assert [
        user.username for user in desk.get(LIST, {"kind": "staff"}).context["cl"].result_list
    ] == ["Tiesnese"]


def test_a_moderator_sees_no_case_that_accuses_them(case, users, moderator, desk):
    report(users[1], moderator)
    case.evidence.create(clue="took_points", accomplice=moderator)
    for user in (moderator, case.subject):
        page = desk.get(page_of(user)).text
        assert not [each for each in Case.objects.all() if each.get_absolute_url() in page]
    assert desk.post(page_of(moderator), renaming(moderator)).status_code == 403


def test_only_the_owner_appoints_and_only_members(users, desk):
    anna, guest = users[0], make_user("Viesis1234", is_guest=True)
    owner = logged_in(make_user("Saimniece", is_staff=True, is_superuser=True))
    assert desk.post(page_of(anna), {"role": "moderator"}).status_code == 403
    assert owner.post(page_of(guest), {"role": "moderator"}).status_code == 403
    for role in ("moderator", "player"):
        owner.post(page_of(anna), {"role": role})
        assert fresh(anna).has_perm("moderation.decide_case") == (role == "moderator")
    assert not fresh(anna).is_staff


def test_a_nick_is_replaced_everywhere_and_given_back(users, desk):
    anna = users[0]
    past, table = play_session(users, WON), seated(users, WON)
    form = renaming(anna)
    assert desk.post(page_of(anna), form).status_code == 302
    for each in (past, table):
        state = repr(tables.load(each.pk))
        assert ("Anna" in state, "Spēlētājs7" in state) == (False, True)
    assert "Rupjš niks." in any_page(anna)
    log_in(browser := Client(), "anna")
    assert logged_in_nick(browser) == "Spēlētājs7"
    assert "aizņemts" in errors(sign_up(Client(), "ANNA"))
    assert collect(fresh(anna))["account"]["replaced_nicks"] == ["Anna"]
    # From a tab that was opened before.
    assert desk.post(page_of(anna), form | {"new_nick": "Cita"}).status_code == 200
    answer(desk, Action.objects.get())
    assert (fresh(anna).username, anna.replaced_nicks.count()) == ("Anna", 0)
    assert "Spēlētājs7" not in repr(tables.load(table.pk))


@pytest.mark.parametrize("nick", ["jānis", "", "admin", "a b"])
def test_the_new_nick_must_be_free_and_fit(users, desk, nick):
    assert errors(desk.post(page_of(users[0]), renaming(users[0], nick)))
    assert not Action.objects.exists()


def test_a_guest_gets_a_number_and_stays_a_guest(desk):
    guest = make_user("Nejaukais#12", is_guest=True)
    table = seated([guest], private=True, rated=False, start=False)
    desk.post(page_of(guest), renaming(guest))
    (seat,) = tables.load(table.pk).people
    assert (seat.name, seat.guest) == (fresh(guest).username, True)
    assert seat.name.startswith("Viesis")


def test_a_deleted_account_keeps_no_former_nick_and_gets_none_back(users, desk):
    anna = users[0]
    desk.post(page_of(anna), renaming(anna))
    delete_account(anna.pk)
    answer(desk, Action.objects.get())
    assert "Anna" not in desk.get(page_of(anna)).text
    assert desk.post(page_of(anna), renaming(anna)).status_code == 403

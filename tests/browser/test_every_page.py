"""Every player's page but the table, checked with axe. test_every_phase.py has the table."""

from datetime import timedelta
from urllib.parse import urlsplit

import pytest
from allauth.account.forms import default_token_generator
from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from allauth.account.utils import user_pk_to_url_str
from django.template.loader import render_to_string
from django.urls import get_resolver, resolve, reverse
from playwright.sync_api import expect

from accounts.models import User
from games import chat
from games.models import DealRecord, Session
from moderation.casework import actions
from moderation.terms import Measure, Offence
from ratings.models import QUALIFYING_DEALS, Rating
from tests.moderation.steps import WON, play_session
from tests.support.audits import assert_accessible
from tests.support.pages import COMPILING, button
from tests.support.tables import NICKS, make_user, outside_playwright, seated

# Forms' targets, downloads, parts of other pages, and allauth's logins by code, which are off.
NOT_PAGES = """
    previews:profile previews:session previews:deal previews:tournament
    robots sitemap mfa_download_recovery_codes
    manifest set_language account_download account_confirm_login_code
    account_request_reauthentication_code account_confirm_reauthentication_code
    lobby:create lobby:quick lobby:by_code lobby:join lobby:play_now lobby:play_again
    lobby:join_as_guest lobby:invite lobby:sharing lobby:again lobby:change_friend lobby:choose
    lobby:picker lobby:company lobby:with_friends waiting account_own_data mfa_index
    games:sheet games:previous_deal games:numbered_deal games:analysis moderation:table_notices
    moderation:notices
    ratings:statistics ratings:last_session ratings:record ratings:choose_mark
    moderation:report moderation:ignore moderation:read_notice notifications:follow
    notifications:subscribe notifications:unsubscribe notifications:choose notifications:worker
    notifications:renewal
    games:lessons training:begin training:move training:analysis training:lessons
    training:next_puzzle training:flag training:begin_challenge training:challenge_again
    training:decline_challenge training:close_challenge training:judge_latest training:costliest
    training:next_mistake training:go_on
    tournaments:news tournaments:results_file tournaments:standings_file tournaments:calendar_file
    tournaments:enter tournaments:withdraw tournaments:cancel tournaments:of_table
    tournaments:delete tournaments:step
    tournaments:results_workbook tournaments:standings_workbook tournaments:next tournaments:helpers
    tournaments:seat tournaments:totals tournaments:sheet_worker
    clubs:announce clubs:delete clubs:feed clubs:club_feed clubs:join clubs:leave clubs:set_role
    clubs:renew_invitation clubs:merge clubs:entry_act clubs:answer_claim clubs:call_off
    clubs:season_workbook clubs:season_step
"""
FOR_VISITORS = """
    compete organisers mine settings
    lobby:index home rules privacy terms ratings:about ratings:search moderation:fair_play
    account_signup account_login account_inactive account_email_verification_sent
    account_reset_password account_reset_password_done account_reset_password_from_key_done
    account_reset_password_from_key training:learn training:what_next training:words
"""
FOR_MEMBERS = """
    lobby:index lobby:friends games:review notifications:index
    ratings:leaders ratings:profile ratings:opponents ratings:session
    account_logout account_reauthenticate account_email account_change_password
    mine settings organisers
    account_confirm_email account_delete moderation:own_record moderation:appeal
"""
# With tests of their own.
OTHERS = """
    account_set_password games:table
    mfa_authenticate mfa_reauthenticate mfa_activate_totp mfa_deactivate_totp
    mfa_view_recovery_codes mfa_generate_recovery_codes usersessions_list
    tournaments:index tournaments:new_online tournaments:new_real tournaments:page
    tournaments:screen tournaments:standings tournaments:round tournaments:table tournaments:desk
    tournaments:cards tournaments:entrant tournaments:grid tournaments:new_sheet tournaments:sheet
    tournaments:admit tournaments:import tournaments:settings tournaments:score_sheets
    tournaments:find_table
    clubs:index clubs:new clubs:page clubs:settings clubs:invitation clubs:members clubs:own_name
    clubs:roster clubs:entry clubs:new_real clubs:new_online clubs:event clubs:evening
    clubs:new_season clubs:season clubs:season_settings clubs:earlier_stage clubs:calendar
    clubs:sign_up clubs:door moderation:report_club
    training:today training:day training:this_week training:week training:past training:deal
    training:puzzles training:puzzle training:answer training:play_on
    training:challenges training:challenge training:insights training:mistake
    training:mistake_answer training:lesson training:retry games:retry
"""


@pytest.fixture
@outside_playwright
def arguments(users):
    """Fills the site, so that no page is empty, and gives the routes their arguments."""
    anna = users[0]
    play_session(users, WON, 2)
    Rating.objects.update(deals=QUALIFYING_DEALS)
    seated(users[1:])
    seated([make_user(nick) for nick in ("Garākais_iespējamais", "Ģirts", "Zane")])
    chat.post(None, users[1].pk, "Kurš nāk trešais?")
    anna.ignored.add(users[2])
    mute = actions.Decision(anna.pk, Measure.MUTE, Offence.SWEARING, "Rupji.", timedelta(days=1))
    sanction = actions.decide(mute, actions.OPERATOR)
    address = EmailAddress.objects.create(user=anna, email="anna@example.com")
    forgetful = make_user("Marta")
    reset = [user_pk_to_url_str(forgetful), default_token_generator.make_token(forgetful)]
    return {
        "games:review": [DealRecord.objects.first().pk],
        "ratings:profile": [NICKS[1]],
        "ratings:opponents": [NICKS[1]],
        "ratings:session": [Session.objects.earliest("pk").pk],
        "moderation:appeal": [sanction.pk],
        "account_confirm_email": [EmailConfirmationHMAC(address).key],
        "account_reset_password_from_key": reset,
    }


def route_names(resolver, prefix=""):
    for route in resolver.url_patterns:
        if not hasattr(route, "url_patterns"):
            yield route.name and prefix + route.name
        elif route.namespace != "admin":
            yield from route_names(route, f"{route.namespace}:" if route.namespace else prefix)


def visit(page, name, *args, query=""):
    assert page.goto(reverse(name, args=args) + query).ok
    assert resolve(urlsplit(page.url).path).view_name == name
    if name == "games:review":
        expect(page.locator(".reach-chart")).to_be_visible(timeout=COMPILING)
    assert_accessible(page, name + query)


def test_no_page_is_left_out():
    listed = f"{NOT_PAGES} {FOR_VISITORS} {FOR_MEMBERS} {OTHERS}".split()
    assert set(route_names(get_resolver())) - {None} == set(listed)


def test_a_visitors_pages(arguments, page):
    for name in FOR_VISITORS.split():
        visit(page, name, *arguments.get(name, ()))
    visit(page, "ratings:search", query="?q=a")
    page.goto(reverse("account_signup"))
    for field in ("username", "password1", "password2"):
        page.locator(f"[name={field}]").fill(NICKS[0])
    page.keyboard.press("Enter")
    expect(page.locator(".errorlist").first).to_be_visible()
    assert_accessible(page, "sign-up refused")


def test_a_members_pages(arguments, users, new_page):
    # Russian has the longest words.
    page = new_page(users[0], language="ru")
    for name in FOR_MEMBERS.split():
        visit(page, name, *arguments.get(name, ()))
    # Without htmx, a refused report comes back as a page.
    page.goto(reverse("ratings:profile", args=[NICKS[1]]))
    page.locator(".player-actions details form").evaluate("form => form.submit()")
    expect(page.locator(".errorlist")).to_be_visible()
    assert_accessible(page, "report refused")


def test_a_newcomers_empty_pages_menus_and_dialogs(new_page):
    page = new_page(User.objects.create_user("Garākais_iespējamais"))
    visit(page, "account_set_password")
    visit(page, "ratings:leaders", query="?empty")
    visit(page, "ratings:profile", "Garākais_iespējamais", query="?empty")
    visit(page, "lobby:index", query="?empty")
    for opener in (
        "#new-game",
        "#computer-game",
        "#language-menu summary",
    ):
        page.locator(opener).click()
        assert_accessible(page, f"lobby {opener}")
        page.keyboard.press("Escape")
    page.get_by_label("Tev ir galda kods?").fill("nav")
    button(page, "Atvērt").click()
    expect(page.locator(".messages")).to_be_visible()
    assert_accessible(page, "lobby message")


def test_the_error_pages(page):
    assert page.goto("/no-such-page/").status == 404
    assert_accessible(page, "404")
    for name in ("400", "403", "403_csrf", "429", "500"):
        html = render_to_string(f"{name}.html")
        page.route(
            f"**/{name}",
            lambda route, _, html=html: route.fulfill(body=html, content_type="text/html"),
        )
        page.goto(f"/{name}")
        expect(page.locator(".status")).to_have_text(name[:3])
        assert_accessible(page, name)

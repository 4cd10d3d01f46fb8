import re
from dataclasses import replace

import pytest
from django.contrib.staticfiles import finders
from django.core.exceptions import BadRequest, PermissionDenied
from django.test import Client
from django.urls import path, reverse

from accounts.models import User
from games.engine.cards import TRUMPS
from games.engine.rules import Rules, Stake, rule_set
from zolesite import urls

pytestmark = pytest.mark.django_db

FAILURES = {400: BadRequest, 403: PermissionDenied, 500: RuntimeError}


def fail(request, status):
    raise FAILURES[status]


urlpatterns = [path("fail/<int:status>/", fail), *urls.urlpatterns]


def stakes(client):
    page = client.get(reverse("rules")).text.partition('id="rondo"')[0]
    return " ".join(re.findall(r'class="(?:gain|loss)">(.*?)<', page))


@pytest.mark.parametrize("language", ["lv", "en", "ru"])
@pytest.mark.parametrize(
    "name",
    [
        "home",
        "rules",
        "privacy",
        "ratings:about",
        "moderation:fair_play",
        "account_login",
        "account_signup",
    ],
)
def test_a_page_has_its_language_one_heading_and_nothing_inline(client, settings, name, language):
    client.cookies[settings.LANGUAGE_COOKIE_NAME] = language
    page = client.get(reverse(name)).text
    assert f'<html lang="{language}">' in page
    assert page.count("<h1") == 1
    assert not re.search(r"<style| style=|<script(?! src)| on[a-z]+=", page)


def test_the_front_page_offers_a_game_to_visitors_and_guests(client):
    form = f'method="post" action="{reverse("lobby:play_now")}"'
    assert form in client.get("/").text
    client.force_login(User.objects.create_user("Viesis1234", is_guest=True))
    assert form in client.get("/").text


def test_a_member_goes_straight_to_the_lobby(client):
    client.force_login(User.objects.create_user("Anna"))
    assert client.get("/").url == reverse("lobby:index")


def test_the_rules_picture_the_trumps_in_order(client):
    pictured = re.findall(r'data-card="(..)"', client.get(reverse("rules")).text)
    assert tuple(pictured[: len(TRUMPS)]) == TRUMPS


def test_the_score_table_follows_the_engine(client, monkeypatch):
    assert stakes(client) == "+3 +7 +2 +6 +1 +5 −2 −6 −3 −7 −4 −8"
    richer = replace(rule_set(Rules.PM), zole=Stake(10, 6))
    monkeypatch.setattr("zolesite.rules_page.rule_set", lambda preset: richer)
    assert stakes(client).startswith("+3 +12 +2 +11 +1 +10 −2")


def test_the_rules_give_the_clocks_and_the_pules(client):
    page = client.get(reverse("rules")).text
    assert re.findall(r"(\d+) s\b", page) == ["15", "30", "60"]
    assert "vēl 3 punkti no tās īpašnieka" in page


@pytest.mark.urls(__name__)
@pytest.mark.parametrize(
    ("url", "status", "heading"),
    [
        ("/fail/400/", 400, "Kārtis sajukušas"),
        ("/fail/403/", 403, "Svešās kārtīs neskatās"),
        ("/no/such/page/", 404, "Tādas kārts kavā nav"),
        ("/fail/500/", 500, "Mums izkrita kārtis"),
    ],
)
def test_an_error_has_a_page_in_the_sites_style(url, status, heading):
    response = Client(raise_request_exception=False).get(url)
    assert response.status_code == status
    assert f"<h1>{heading}</h1>" in response.text
    assert 'class="site-header"' in response.text


def test_a_stale_form_is_explained():
    response = Client(enforce_csrf_checks=True).post(reverse("account_login"))
    assert response.status_code == 403
    assert "<h1>Lapa ir novecojusi</h1>" in response.text


def test_an_unknown_host_gets_the_error_page(client):
    response = client.get("/", headers={"host": "other.example"})
    assert response.status_code == 400
    assert 'class="site-header"' in response.text


def test_the_manifest_makes_the_site_installable(client, settings):
    assert f'rel="manifest" href="{reverse("manifest")}"' in client.get("/").text
    manifest = client.get(reverse("manifest")).json()
    assert (manifest["display"], manifest["start_url"]) == ("standalone", "/")
    assert [icon["sizes"] for icon in manifest["icons"]] == ["192x192", "512x512"]
    for icon in manifest["icons"]:
        assert finders.find(icon["src"].removeprefix(settings.STATIC_URL))


@pytest.mark.parametrize(("secure", "scheme"), [(False, "ws"), (True, "wss")])
def test_the_policy_names_the_sites_sockets_for_safari_15(client, secure, scheme):
    page = client.get("/rules/", secure=secure, headers={"host": "localhost:8000"})
    allowed = re.search("connect-src ([^;]*)", page["Content-Security-Policy"])[1]
    assert set(allowed.split()) == {"'self'", f"{scheme}://localhost:8000"}

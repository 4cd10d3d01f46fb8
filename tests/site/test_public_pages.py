"""What search engines and messengers are shown."""

import re

import pytest
from django.utils import timezone

from tests.support.tables import seated
from tournaments.models import Sheet, Tournament


@pytest.fixture
def events(db):
    terms = {"online": False, "starts_at": timezone.now(), "rounds": 2, "deals": 4}
    return [Tournament.objects.create(name="Kauss", public=flag, **terms) for flag in (True, False)]


def offered(client):
    return re.findall("<loc>http://testserver(.*?)</loc>", client.get("/sitemap.xml").text)


def is_allowed(client, path):
    """By the longest rule that matches, as RFC 9309 has it."""
    for_all = client.get("/robots.txt").text.partition("\n\n")[0]
    rules = re.findall(r"(Allow|Disallow): (\S+)", for_all)
    matching = [
        (len(rule), verdict == "Allow")
        for verdict, rule in rules
        if re.match(re.escape(rule).replace(r"\*", ".*").replace(r"\$", "$"), path)
    ]
    return max(matching, default=(0, True))[1]


def test_every_page_on_offer_opens_and_describes_itself(client, events):
    assert "Sitemap: http://testserver/sitemap.xml" in client.get("/robots.txt").text
    paths, said = offered(client), set()
    assert {"/", "/rules/", "/terms/", events[0].get_absolute_url()} <= set(paths)
    for path in paths:
        page = client.get(path)
        assert (page.status_code, is_allowed(client, path)) == (200, True), path
        assert "noindex" not in page.text
        assert re.findall('og:url" content="(.*?)"', page.text) == [f"http://testserver{path}"]
        for sign in ("<title>(.+?)<", 'name="description" content="(.+?)"'):
            (text,) = re.findall(sign, page.text, re.DOTALL)
            assert text not in said, path
            said.add(text)


def test_what_opens_by_a_link_is_kept_out(client, events, users):
    table = seated(users[:1], private=True, start=False).get_absolute_url()
    sheet = Sheet.objects.create(names=["A", "B", "C"]).get_absolute_url()
    event = events[1].get_absolute_url()
    for path in (table, sheet, event):
        assert path not in offered(client)
        assert '<meta name="robots" content="noindex' in client.get(path).text
    for path in (table, sheet, f"{event}standings/", f"{event}results.csv"):
        assert not is_allowed(client, path)
    assert f'og:url" content="http://testserver{table}"' in client.get(table).text

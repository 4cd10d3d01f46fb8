"""What a messenger's crawler does with a link, and where a player gets one."""

import io
import re
from html import unescape

from django.test import Client
from PIL import Image

from games import tables
from games.flow.state import Stage
from games.models import DealRecord
from tests.support.tables import with_computers
from tests.tournaments.steps import play_until

SITE_PICTURE = "http://testserver/static/site/preview.png"


def tags(url, client=None):
    found = re.findall(
        r'<meta (?:property|name)="((?:og|twitter):[\w:]+)" content="(.*?)">',
        (client or Client()).get(url).text,
        re.DOTALL,
    )
    assert len(found) == len(dict(found))
    return {name: unescape(value) for name, value in found}


def fetched(url, client=None):
    response = (client or Client()).get(url)
    assert (response.status_code, response["Content-Type"]) == (200, "image/png")
    image = Image.open(io.BytesIO(response.content))
    assert (image.format, image.size) == ("PNG", (1200, 630))
    return response.content


def shared_link(url, client):
    links = re.findall('data-link="(.*?)"', client.get(url).text)
    return unescape(links[0]) if links else None


def against_the_computer(user, traveller, deal=None):
    """One played deal, in a session that has ended."""
    table = with_computers(user, deal, 0)

    def is_played(state):
        return state.stage is Stage.RESULT and state.deal.contract != "passed"

    play_until(table, [user], traveller, is_played)
    tables.unseat(user.pk)
    return DealRecord.objects.filter(finished_at__isnull=False).latest("pk")

"""No text and no number, wherever it is put, fails a route or keeps the process busy."""

import re
import unicodedata
from contextlib import contextmanager
from itertools import groupby
from urllib.parse import quote, urlsplit

import pytest
from django.http import QueryDict
from django.test import Client
from django.urls import get_resolver

from tests.support.explorer import Form, undone
from zolesite.middleware import bounds

HUGE = "9" * 19
PILE = "a" + "\u0301" * 300 + "\u0316" * 300
# As long as the bounds allow, in a field and in an address.
ALLOWED = ("a" + "\u0301" * 15 + "\u0316" * 15) * 1290
IN_ADDRESS = [HUGE, f"-{HUGE}", PILE, ALLOWED[:600], "\uff9e" * 200 + "\u0334" * 200]
IN_FIELD = [HUGE, PILE * 60, ALLOWED, "9" * 5000]
READ_FOR_EVERY_FORM = {"csrfmiddlewaretoken", "page_visit", "_selected_action"}
# Work on a run of marks grows with its square.
LONGEST_RUN = 500


@pytest.fixture(autouse=True)
def no_long_run_is_normalized(monkeypatch):
    runs, normalize = [0], unicodedata.normalize

    def watched(form, text):
        if len(text) > LONGEST_RUN and not text.isascii():
            marks = (bool(unicodedata.combining(normalize("NFKD", sign)[0])) for sign in text)
            runs.extend(len(list(run)) for is_mark, run in groupby(marks) if is_mark)
            assert max(runs) <= LONGEST_RUN
        return normalize(form, text)

    monkeypatch.setattr(unicodedata, "normalize", watched)
    yield
    assert max(runs) <= LONGEST_RUN


@contextmanager
def names_asked_for():
    """Of the query and the form, whether or not any page sends them."""
    names = set()
    with pytest.MonkeyPatch.context() as patch:
        for method in ("__getitem__", "getlist"):

            def noting(fields, name, *args, read=getattr(QueryDict, method)):  # noqa: B008
                names.add(name)
                return read(fields, name, *args)

            patch.setattr(QueryDict, method, noting)
        yield names


def assert_answered(response, *about):
    # 503 is the tour's workers, who have no room.
    assert response.status_code < 500 or response.status_code == 503, about


def routes(resolver, prefix=""):
    for each in resolver.url_patterns:
        route = prefix + str(each.pattern).removeprefix("^").removesuffix("$")
        yield from routes(each, route) if hasattr(each, "url_patterns") else [route]


def test_every_part_of_every_route_takes_any_text_and_number(admin_client):
    argument, tried = re.compile(r"\(\?P<\w+>[^)]*\)|<[\w:]+>"), 0
    for route in routes(get_resolver()):
        ordinary = ["2026-01-01" if "date" in each else "1" for each in argument.findall(route)]
        for place in range(len(ordinary)):
            for text in (HUGE, str(bounds.LARGEST_NUMBER), PILE):
                parts = iter([*ordinary[:place], quote(text), *ordinary[place + 1 :]])
                url = "/" + argument.sub(lambda _, parts=parts: next(parts), route)
                for send in (admin_client.get, admin_client.post):
                    assert_answered(send(url), route)
                    tried += 1
    assert tried > 400


@pytest.mark.slow
def test_every_field_query_and_file_takes_any_text_and_number(tour):
    (client, found), tried = tour, set()
    for each in found:
        with undone(client), names_asked_for() as asked:
            each.send(client) if isinstance(each, Form) else client.get(each)
        if isinstance(each, Form):
            for name in sorted((asked - READ_FOR_EVERY_FORM) | each.fields.keys()):
                is_file = isinstance(each.fields.get(name), bytes)
                for text in IN_FIELD:
                    value = f"{text}\n{text},1,{text}".encode() if is_file else text
                    with undone(client):
                        assert_answered(each.send(client, **{name: value}), each, name)
                tried.add(name)
        else:
            path = urlsplit(each).path
            for name in sorted(asked):
                for text in IN_ADDRESS:
                    assert_answered(client.get(path, {name: text}), path, name)
                tried.add(name)
            # A real id beside a huge one.
            for number in re.finditer(r"(?<=/)\d+(?=/)", path):
                huge = path[: number.start()] + HUGE + path[number.end() :]
                assert_answered(client.get(huge), huge)
    assert {"q", "page", "next", "password", "name"} <= tried


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("request_", "status", "cause"),
    [
        ({"data": {"username": "a" + "\u0301" * 40_000 + "\u0316" * 40_000}}, 413, "40000"),
        ({"data": {"username": PILE}}, 400, "diakritisko"),
        ({"data": {"a": "x" * 39_000} | {str(n): "x" * 39_000 for n in range(30)}}, 413, "1 MB"),
        ({"query_params": {"next": "x" * 4000}}, 414, "Adrese"),
        ({"headers": {"Cookie": "a=" + "x" * 8000}}, 431, "sīkdatnes"),
        ({"headers": {"Referer": "x" * 8001}}, 431, "sīkdatnes"),
        (
            {"data": b"a=b", "content_type": "text/plain; charset=punycode"},
            400,
            "neizdevās izpildīt",
        ),
        ({"headers": {"Transfer-Encoding": "chunked"}}, 400, "neizdevās izpildīt"),
    ],
)
def test_too_much_is_refused_with_its_cause_before_any_query(
    django_assert_num_queries, request_, status, cause
):
    with django_assert_num_queries(0):
        response = Client().post("/admin/login/", **request_)
    assert (response.status_code, cause in response.text) == (status, True)


@pytest.mark.django_db
def test_accents_as_a_mac_types_them_pass(client):
    assert (
        client.get("/players/", {"q": unicodedata.normalize("NFD", "Ķēniņš" * 3)}).status_code
        == 200
    )

import time
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

from accounts.limits import Limit, allow, client_address, exhausted
from tests.support.tables import PASSWORD

CHAT = Limit("chat", count=5, seconds=10)


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=1_000_009.5)
    monkeypatch.setattr(time, "time", lambda: clock.now)
    return clock


def allowed(tries, limit=CHAT, key=1):
    return sum(allow(limit, key) for _ in range(tries))


def test_each_limit_and_key_has_its_own_count(clock):
    assert allowed(9) == 5
    assert allowed(9, key="Jānis un draugi\n" * 50) == 5
    assert allowed(9, limit=Limit("tables", 2, 10)) == 2


def test_the_window_slides(clock):
    assert allowed(3) == 3
    clock.now += 5
    assert allowed(9) == 2
    clock.now += 4.9
    assert allowed(9) == 0
    clock.now += 1.1
    assert allowed(9) == 3


def test_looking_counts_nothing(clock):
    assert allowed(4) == 4
    assert not any(exhausted(CHAT, 1) for _ in range(9))
    assert allow(CHAT, 1)
    assert exhausted(CHAT, 1)


def test_callers_at_once_share_the_limit(clock):
    with ThreadPoolExecutor(8) as pool:
        assert sum(pool.map(allowed, [20] * 8)) == 5


def test_a_forwarded_address_is_believed_only_from_a_trusted_proxy(rf, settings):
    request = rf.get("/", headers={"x-forwarded-for": "192.0.2.1, 192.0.2.2"})
    assert client_address(request) == "127.0.0.1"
    settings.ALLAUTH_TRUSTED_PROXY_COUNT = 1
    assert client_address(request) == "192.0.2.2"


@pytest.mark.django_db
def test_no_spelling_of_the_host_gets_round_the_limit_on_wrong_passwords(client, users):
    for port, host in enumerate(["localhost", "LOCALHOST", "localhost.", "127.0.0.1"] * 3, 8000):
        wrong = {"login": "Anna", "password": "aplama"}
        client.post("/accounts/login/", wrong, headers={"Host": f"{host}:{port}"})
    right = {"login": "Anna", "password": PASSWORD}
    page = client.post("/accounts/login/", right, headers={"Host": "LocalHost:1"})
    assert "Pārāk daudz" in page.text

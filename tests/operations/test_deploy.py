"""The files in deploy/, given to the programs that read them."""

import re
import ssl
import subprocess
import sys

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from realtime import release
from tests.support.programs import require
from tests.support.proxy import DEPLOY, Proxy
from tests.support.servers import eventually
from tests.support.sites import Site
from tests.support.visitors import Visitor
from zolesite.load.processes import Process, free_port

LOGINS_ALLOWED = 2


@pytest.fixture(scope="module")
def proxy(tmp_path_factory):
    """Its second process is down."""
    proxy = Proxy(tmp_path_factory.mktemp("nginx"))
    site = Site(tmp_path_factory.mktemp("site"), ZOLE_URL=proxy.url, ZOLE_METRICS_TOKEN="token")
    with site.server(ACCOUNT_RATE_LIMITS={"login": f"{LOGINS_ALLOWED}/m/ip"}) as proxy.server:
        proxy.site = site
        proxy.configure(proxy.server.port, free_port())
        with Process(proxy.command, proxy.port):
            yield proxy
        assert "Traceback" not in proxy.server.log, proxy.server.log


def test_systemd_accepts_the_units(tmp_path):
    analyze = require("systemd-analyze", package="systemd")
    for unit in [*DEPLOY.glob("*.service"), *DEPLOY.glob("*.timer")]:
        # It insists on a program that exists.
        text = unit.read_text().replace("/opt/zole/bin/zole", sys.executable)
        (tmp_path / unit.name.replace("@", "@8001")).write_text(text)
    done = subprocess.run([analyze, "verify", *tmp_path.iterdir()], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert "zole" not in done.stdout + done.stderr


def test_nginx_accepts_its_file(proxy):
    done = subprocess.run([*proxy.command, "-t"], capture_output=True, text=True)
    assert "test is successful" in done.stderr


def test_pages_and_sockets_pass_through(proxy):
    guest = proxy.visitor()
    page = guest.submit("/", "/play/")
    assert "max-age=2592000" in page.headers["Strict-Transport-Security"]
    assert all(cookie.secure for cookie in guest.cookies)
    assert guest.open(re.search(r'href="(/static/[^"]+\.css)"', page.text)[1]).ok

    code = page.url.rstrip("/").rpartition("/")[2]
    options = {
        "uri": f"wss://127.0.0.1:{proxy.port}/ws/table/{code}/?release={release.stamp()}",
        "ssl": ssl.create_default_context(cafile=proxy.certificate),
        "additional_headers": {"Cookie": f"sessionid={guest.cookies['sessionid']}"},
        "proxy": None,
    }
    with connect(origin=proxy.url, **options) as socket:
        assert 'id="turn-clock"' in socket.recv(20)
    with pytest.raises(InvalidStatus, match="403"):
        connect(origin=proxy.url.replace("https", "http"), **options).__enter__()


def test_a_tables_sockets_go_to_one_process_and_pages_to_any(tmp_path):
    proxy, ports = Proxy(tmp_path), [free_port(), free_port()]
    proxy.configure(*ports)
    with (tmp_path / "zole.conf").open("a") as config:
        for port in ports:
            config.write(f"server {{ listen 127.0.0.1:{port}; return 200 {port}; }}")

    def reached(path, times):
        return {int(visitor.open(path).text) for _ in range(times)}

    with Process(proxy.command, proxy.port):
        visitor = proxy.visitor()
        tables = [reached(f"/ws/table/code{number}/", 3) for number in range(30)]
        assert set(map(frozenset, tables)) == {frozenset([port]) for port in ports}
        assert reached("/ws/lobby/", 30) == reached("/", 30) == set(ports)


def test_rate_limits_count_each_visitors_own_address(proxy):
    def log_in(address, claimed):
        headers = {"X-Forwarded-For": claimed}
        page = proxy.visitor(address).submit("/accounts/login/", headers=headers, login="Anna")
        return page.status_code

    tries = [log_in("127.0.0.2", f"10.0.0.{number}") for number in range(LOGINS_ALLOWED + 1)]
    assert tries == [200] * LOGINS_ALLOWED + [429]
    assert log_in("127.0.0.3", "127.0.0.2") == 200


def test_plain_http_leads_to_https_except_for_monitors(proxy):
    direct = Visitor(proxy.server.url)
    assert (
        direct.open("/rules/", allow_redirects=False).headers["Location"] == f"{proxy.url}/rules/"
    )
    assert direct.open("/healthz", headers={"Host": "balancer"}).json() == {"database": "ok"}
    token = {"Authorization": "Bearer token"}
    assert "zole_sockets" in direct.open("/metrics", headers=token).text
    assert proxy.visitor().open("/metrics", headers=token).status_code == 404
    assert proxy.visitor().open("/", headers={"Host": "elsewhere.test"}).status_code == 400


def test_a_second_server_on_sqlite_is_refused(proxy):
    assert "Another server is using" in proxy.site.refusal("serve", "--port", free_port())


def test_a_monitor_without_the_token_finds_no_metrics(proxy):
    assert Visitor(proxy.server.url).open("/metrics", allow_redirects=False).status_code == 404


def test_no_log_holds_a_key_a_reset_link_or_an_address(proxy):
    visitor = proxy.visitor("127.0.0.77")
    for path in ("/sheet/SECRET/", "/accounts/password/reset/key/1-SECRET/", "/last/SECRET?SECRET"):
        visitor.post(proxy.url + path, headers={"Referer": f"https://other.test{path}"})
        visitor.open(path)
    eventually(lambda: "GET /last 404" in (proxy.folder / "zole.log").read_text())
    logs = proxy.server.log + "".join(log.read_text() for log in proxy.folder.glob("*.log"))
    assert "Not Found: /sheet/<slug:key>/" in logs
    assert "SECRET" not in logs
    assert "127.0.0.77" not in logs

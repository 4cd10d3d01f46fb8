"""The files in deploy/, given to the programs that read them."""

import os
import re
import ssl
import subprocess
import sys
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from requests.adapters import HTTPAdapter
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tests.support.programs import require
from tests.support.servers import ROOT, eventually
from tests.support.sites import Site
from tests.support.visitors import Visitor
from zolesite.load.processes import Process, free_port

DEPLOY = ROOT / "deploy"
LOGINS_ALLOWED = 2
# What a distribution's nginx.conf provides, kept inside the test's folder.
MAIN_CONFIG = """
daemon off; pid nginx.pid; error_log stderr; events {}
http {
    access_log off; include zole.conf;
    client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .;
    uwsgi_temp_path .; scgi_temp_path .;
}
"""


def write_certificate(folder):
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name.from_rfc4514_string("CN=Zole tests")
    loopback = x509.SubjectAlternativeName([x509.IPAddress(ip_address("127.0.0.1"))])
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, now, now + timedelta(days=1))
    certificate = builder.add_extension(loopback, critical=False).sign(key, hashes.SHA256())
    pem, pkcs8 = serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8
    (folder / "fullchain.pem").write_bytes(certificate.public_bytes(pem))
    (folder / "privkey.pem").write_bytes(
        key.private_bytes(pem, pkcs8, serialization.NoEncryption())
    )


class FromAddress(HTTPAdapter):
    def __init__(self, address):
        self.address = address
        super().__init__()

    def init_poolmanager(self, *args, **kwargs):
        super().init_poolmanager(*args, source_address=(self.address, 0), **kwargs)


class Proxy:
    """deploy/nginx.conf on loopback."""

    def __init__(self, folder):
        self.folder, self.port, self.plain_port = folder, free_port(), free_port()
        self.url = f"https://127.0.0.1:{self.port}"
        self.certificate = str(folder / "fullchain.pem")

    def configure(self, first_port, second_port):
        config = re.sub(r"listen \[::\].*", "", (DEPLOY / "nginx.conf").read_text())
        for theirs, ours in {
            "listen 80": f"listen 127.0.0.1:{self.plain_port}",
            "listen 443": f"listen 127.0.0.1:{self.port}",
            ":8001 ": f":{first_port} ",
            ":8002 ": f":{second_port} ",
            "/var/log/nginx": str(self.folder),
            "/etc/letsencrypt/live/zole.example.org": str(self.folder),
        }.items():
            assert theirs in config
            config = config.replace(theirs, ours)
        (self.folder / "zole.conf").write_text(config)
        (self.folder / "nginx.conf").write_text(MAIN_CONFIG)
        write_certificate(self.folder)
        nginx = require("nginx", package="nginx", path=f"{os.environ['PATH']}:/usr/sbin")
        self.command = [nginx, "-e", "stderr", "-p", str(self.folder), "-c", "nginx.conf"]

    def visitor(self, address="127.0.0.1"):
        visitor = Visitor(self.url)
        visitor.verify = self.certificate
        visitor.mount("https://", FromAddress(address))
        return visitor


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
        "uri": f"wss://127.0.0.1:{proxy.port}/ws/table/{code}/",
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

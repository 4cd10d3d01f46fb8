"""A setting that cannot work gets one clear line."""

import pytest
from django.core.exceptions import ImproperlyConfigured

from tests.support.servers import ROOT
from zolesite.config import environment, hosts, services
from zolesite.load.processes import free_port

READERS = (
    lambda folder: hosts.allowed_hosts(hosts.public_url()),
    lambda folder: (services.redis_url(), services.smtp(), services.google_keys()),
    lambda folder: (services.database(folder), environment.secret_key(folder)),
    lambda folder: (environment.log_level(), environment.number("ZOLE_PROXIES", 1, least=1)),
)


@pytest.mark.parametrize(
    ("name", "value", "advice"),
    [
        ("DATABASE_URL", "mysql://u:hunter2@localhost/zole", "must look like postgresql://"),
        ("DATABASE_URL", "postgresql://u:hunter2@localhost:port/zole", "must look like"),
        ("DATABASE_URL", "postgresql://u:hunter2#@localhost/zole", "must look like"),
        ("DATABASE_URL", "postgresql://u:hunter2@localhost", "names no database"),
        ("REDIS_URL", "localhost:6379", "must look like redis://"),
        ("REDIS_URL", "redis://:hunter2@localhost/zole", "must look like redis://"),
        ("EMAIL_URL", "smtp://", "must look like smtp://"),
        ("EMAIL_URL", "smtp://u:hunter2@localhost", "needs EMAIL_FROM"),
        ("GOOGLE_CLIENT_ID", "an-id", "GOOGLE_CLIENT_SECRET"),
        ("ZOLE_URL", "http://zole.example.org", "must look like https://"),
        ("ZOLE_URL", "https://example.org/zole", "must be a site's root"),
        ("ZOLE_HOSTS", "nas.local, zole.example.org", "zole.example.org is public"),
        ("ZOLE_HOSTS", "*", "set ZOLE_URL"),
        ("ZOLE_PROXIES", "0", "1 or more"),
        ("ZOLE_SECRET_KEY", "hunter2", "at least 50"),
        ("ZOLE_SQLITE_SYNC", "off", "full or normal"),
        ("ZOLE_LOG_LEVEL", "loud", "one of DEBUG"),
    ],
)
def test_a_malformed_setting_is_named(monkeypatch, tmp_path, name, value, advice):
    monkeypatch.setenv(name, value)
    with pytest.raises(ImproperlyConfigured, match=name) as refusal:
        [read(tmp_path) for read in READERS]
    assert advice in str(refusal.value)
    assert "hunter2" not in str(refusal.value)


@pytest.mark.parametrize(
    ("name", "value", "line"),
    [
        ("DATABASE_URL", "nonsense", "DATABASE_URL must look like"),
        ("DATABASE_URL", "postgresql://127.0.0.1:{}/zole", "DATABASE_URL: cannot reach PostgreSQL"),
        ("REDIS_URL", "redis://127.0.0.1:{}", "REDIS_URL: cannot reach Redis"),
    ],
)
def test_serve_fails_with_one_line(site, name, value, line):
    env = {name: value.format(free_port())}
    assert site.refusal("serve", "--port", free_port(), **env).startswith(line)


def test_a_folder_with_no_site_is_not_taken_for_an_empty_one(site):
    assert "holds no site" in site.refusal("backup", site.folder)


def test_listening_everywhere_allows_the_home_networks_addresses(monkeypatch):
    monkeypatch.setattr(hosts, "_network_addresses", lambda: ["192.168.1.20"])
    monkeypatch.setattr("socket.gethostname", lambda: "Virtuve")
    names = hosts.plain_http_names("0.0.0.0", "0.0.0.0")
    assert names == ["192.168.1.20", "localhost", "virtuve", "virtuve.local"]


@pytest.mark.parametrize("host", ["0.0.0.0", "11.0.0.1"])
def test_a_public_address_needs_https(monkeypatch, host):
    monkeypatch.setattr(hosts, "_network_addresses", lambda: ["192.168.1.20", "11.0.0.1"])
    with pytest.raises(ImproperlyConfigured, match="set ZOLE_URL=https://"):
        hosts.plain_http_names(host, host)


def test_the_documented_set_up_passes_djangos_deployment_checks(site, postgresql, redis):
    lines = (ROOT / "deploy" / "zole.env").read_text().splitlines()
    env = dict(line.split("=", 1) for line in lines if line and not line.startswith("#"))
    env |= site.env | {"DATABASE_URL": postgresql.new_database(), "REDIS_URL": redis.url}
    env["DJANGO_ALLOW_ASYNC_UNSAFE"] = ""
    output = site.succeeds("check", "--deploy", "--fail-level", "WARNING", **env)
    assert "no issues (0 silenced)" in output

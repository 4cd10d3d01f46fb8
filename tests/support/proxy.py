"""nginx with the shipped file, in front of the tests' servers."""

import os
import re
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from requests.adapters import HTTPAdapter

from tests.support.programs import require
from tests.support.servers import ROOT
from tests.support.visitors import Visitor
from zolesite.load.processes import free_port

DEPLOY = ROOT / "deploy"
# What a distribution's nginx.conf provides, kept inside the test's folder.
MAIN_CONFIG = """
daemon off; pid nginx.pid; error_log stderr; events {}
http {
    access_log off; include zole.conf;
    client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .;
    uwsgi_temp_path .; scgi_temp_path .;
}
"""


def write_certificate(folder, host="localhost"):
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name.from_rfc4514_string("CN=Zole tests")
    loopback = x509.SubjectAlternativeName(
        [x509.IPAddress(ip_address("127.0.0.1")), x509.DNSName(host)]
    )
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

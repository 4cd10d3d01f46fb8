"""A push service on loopback, over HTTPS, and a browser's keys to read what it is sent."""

import json
import os
import ssl
import subprocess
import threading
from base64 import urlsafe_b64encode
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import http_ece
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from tests.support.programs import require

_CERTIFY = (
    "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=push"
    " -addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out certificate.pem"
)


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        service, body = self.server, self.rfile.read(int(self.headers["Content-Length"]))
        text = http_ece.decrypt(body, private_key=service.key, auth_secret=service.auth)
        service.received.append((self.path, self.headers, json.loads(text)))
        self.send_response(service.status)
        service.sizes.append(len(body))
        if service.retry_after:
            self.send_header("Retry-After", service.retry_after)
        self.send_header("Location", "/elsewhere")
        self.send_header("Content-Length", "0")
        self.end_headers()

    def log_message(self, *args):
        pass


class PushService(ThreadingHTTPServer):
    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), _Handler)
        openssl = require("openssl", package="openssl")
        subprocess.run([openssl, *_CERTIFY.split()], cwd=folder, check=True, capture_output=True)
        self.certificate, self.host = (
            str(folder / "certificate.pem"),
            f"127.0.0.1:{self.server_port}",
        )
        tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        tls.load_cert_chain(self.certificate, folder / "key.pem")
        self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.key, self.auth = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        self.received, self.sizes, self.status, self.retry_after = [], [], 201, None
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    def __exit__(self, *exception):
        self.shutdown()
        super().__exit__()

    def subscription(self, browser="phone"):
        point = self.key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        keys = {"p256dh": point, "auth": self.auth}
        encoded = {name: urlsafe_b64encode(key).decode().rstrip("=") for name, key in keys.items()}
        return {"endpoint": f"https://{self.host}/{browser}", **encoded}

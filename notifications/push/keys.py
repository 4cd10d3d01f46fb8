"""The key with which the site signs its pushes.

It follows from the site's secret key, so it lives in the data folder and travels in backups with
that, and processes on several machines agree on it.
"""

from base64 import urlsafe_b64encode

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.utils.crypto import salted_hmac

# Any number of 31 bytes is within the curve's order.
SECRET_BYTES = 31


def private_key() -> ec.EllipticCurvePrivateKey:
    secret = salted_hmac("web push", "VAPID", algorithm="sha256").digest()[:SECRET_BYTES]
    return ec.derive_private_key(int.from_bytes(secret) + 1, ec.SECP256R1())


def public_key() -> str:
    """As a browser takes it."""
    point = private_key().public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return urlsafe_b64encode(point).decode().rstrip("=")

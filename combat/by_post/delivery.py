"""What sending to Discord and sending e-mail have in common."""

import ssl
from typing import Literal, NamedTuple

import truststore

LONGEST_PROBLEM = 200


class Delivery(NamedTuple):
    # `later`: try again. `refused`: never this message. `gone`: never this address.
    result: Literal["sent", "later", "refused", "gone"]
    # For the campaign's page, so it never holds an address.
    problem: str = ""
    # The seconds that the service asks us to wait, and whether that is for all its channels.
    pause: float = 0
    everywhere: bool = False


def tls() -> ssl.SSLContext:
    """Trusts the system's certificates. python.org's Python for the Mac has none of its own."""
    return truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)


def cause_of(error: Exception) -> str:
    if isinstance(error, ssl.SSLCertVerificationError):
        return "showed a certificate that this computer does not trust"
    if isinstance(error, TimeoutError) or "timed out" in str(error):
        return "did not answer in time"
    if isinstance(error, ConnectionRefusedError):
        return "refused the connection"
    return f"could not be reached ({getattr(error, 'strerror', None) or type(error).__name__})"

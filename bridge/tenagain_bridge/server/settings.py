"""How a bridge is set up, checked before it starts."""

import ssl
from pathlib import Path

from msgspec import Struct

from tenagain_bridge.server.limits import Limits
from tenagain_rules.errors import Invalid
from tenagain_rules.limits import TEXT_MAX

SIGNUP_CODE_MIN = 8


class Settings(Struct, frozen=True, kw_only=True):
    public_url: str | None = None
    tls: ssl.SSLContext | None = None
    signup_code: str | None = None
    limits: Limits = Limits()


def read_signup_code(code: str | None) -> str | None:
    if code and not SIGNUP_CODE_MIN <= len(code.strip()) <= TEXT_MAX:
        raise Invalid(f"--signup-code needs {SIGNUP_CODE_MIN} to {TEXT_MAX} characters, to be hard to guess.")
    return code.strip() if code else None


def read_tls(certificate: Path | None, key: Path | None) -> ssl.SSLContext | None:
    if certificate is None:
        if key:
            raise Invalid("--tls-key needs --tls-cert as well.")
        return None
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    files = f"{certificate} and {key}" if key else certificate
    try:
        context.load_cert_chain(certificate, key, password="")
    except ssl.SSLError:
        raise Invalid(f"{files} must hold a PEM certificate and its private key, with no password.") from None
    except OSError as error:
        raise Invalid(f"Cannot read {files}: {error.strerror}.") from None
    return context

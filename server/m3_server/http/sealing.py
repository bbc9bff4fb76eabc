"""How the extension and the backend talk without the token, or a post, crossing the port in clear.

Any program can take the port while the backend is stopped, even just after a proof. So each call is
encrypted under keys that only the token's holders can derive, and only for this port.
"""

import hmac
import os
import re
from dataclasses import dataclass

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM

from m3_server.http.contract import RefusedError

CHALLENGE = re.compile(r"[0-9a-f]{32}")
_NONCE_BYTES = 12


@dataclass(frozen=True)
class Seal:
    """The secrets of one call. extension/backend/seal.ts is its other half."""

    token: str
    port: str
    challenge: str

    def secret(self, purpose: str) -> bytes:
        message = f"{purpose} {self.port} {self.challenge}"
        return hmac.digest(self.token.encode(), message.encode(), "sha256")

    def close(self, purpose: str, content: bytes) -> bytes:
        nonce = os.urandom(_NONCE_BYTES)
        return nonce + AESGCM(self.secret(purpose)).encrypt(nonce, content, None)

    def open(self, purpose: str, sealed: bytes) -> bytes:
        nonce, content = sealed[:_NONCE_BYTES], sealed[_NONCE_BYTES:]
        try:
            return AESGCM(self.secret(purpose)).decrypt(nonce, content, None)
        except (InvalidTag, ValueError):
            message = "The body is not sealed for this call."
            raise RefusedError(400, "invalid_request", message) from None

"""A room's topics, and the seal on its messages. The page's twin is network/sealing.js."""

from nacl.exceptions import CryptoError
from nacl.secret import Aead

from pencilbadge.portable.room import LARGEST_SEALED


class Seal:
    def __init__(self, key: bytes) -> None:
        self._cipher = Aead(key)
        # It follows from the key, and tells nothing of it.
        self.room = self._cipher.encrypt(b"", nonce=bytes(Aead.NONCE_SIZE)).ciphertext.hex()

    def topic(self, to: bytes) -> str:
        return f"pencilbadge/{self.room}/{to.hex() or 'all'}"

    def close(self, topic: str, message: bytes) -> bytes:
        return bytes(self._cipher.encrypt(message, topic.encode()))

    def open(self, topic: str, sealed: bytes) -> bytes | None:
        if not Aead.NONCE_SIZE + Aead.MACBYTES < len(sealed) <= LARGEST_SEALED:
            return None
        try:
            return self._cipher.decrypt(sealed, topic.encode())
        except CryptoError:
            return None

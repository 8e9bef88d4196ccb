"""Proving a token or a password without sending it. `scramp` is imported only when there is a password."""

import hmac
from collections.abc import Iterator
from contextlib import contextmanager

from ddz.net import limits
from ddz.net.messages import Verifier
from ddz.referee.refusal import Refusal
from ddz.words import N_

_MECHANISM = "SCRAM-SHA-256"
#: The message around the exchange already says which account or room is meant.
_USER = "ddz"


def prove_token(token: str, challenge: str) -> str:
    return hmac.new(token.encode(), challenge.encode(), "sha256").hexdigest()


def wrong_password() -> Refusal:
    return Refusal("wrong_password", N_("That password is wrong"))


def make_verifier(password: str) -> Verifier:
    from scramp import ScramMechanism

    with _refusing(Refusal("bad_password", N_("That password has characters that cannot be used"))):
        return Verifier(*ScramMechanism(_MECHANISM).make_auth_info(password, limits.SCRAM_ITERATIONS // 4))


class Claim:
    """The client's half of an exchange."""

    def __init__(self, password: str) -> None:
        from scramp import ScramClient

        with _refusing(wrong_password()):
            self._client = ScramClient([_MECHANISM], _USER, password)
            self.first: str = self._client.get_client_first()

    def answer(self, challenge: str) -> str:
        with _refusing(wrong_password()):
            self._client.set_server_first(challenge)
            # A host could otherwise keep this client hashing for minutes.
            if int(self._client.iterations) > limits.SCRAM_ITERATIONS:
                raise wrong_password()
            return str(self._client.get_client_final())


class Check:
    """The host's half."""

    def __init__(self, verifier: Verifier, first: str) -> None:
        from scramp import ScramMechanism

        known = verifier.salt, verifier.stored_key, verifier.server_key, verifier.iterations
        self._server = ScramMechanism(_MECHANISM).make_server(lambda _user: known)
        with _refusing(wrong_password()):
            self._server.set_client_first(first)
            self.challenge: str = self._server.get_server_first()

    def verify(self, proof: str) -> None:
        with _refusing(wrong_password()):
            self._server.set_client_final(proof)


@contextmanager
def _refusing(refusal: Refusal) -> Iterator[None]:
    from scramp import ScramException

    try:
        yield
    except (ScramException, ValueError) as error:
        raise refusal from error

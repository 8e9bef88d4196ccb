"""What a client keeps of its dealings with hosts: its tokens and its deals."""

from collections.abc import Iterator
from contextlib import contextmanager

from ddz.referee.finished import FinishedDeal
from ddz.store import Store


class StoreKeeper:
    def __init__(self, store: Store) -> None:
        self._store = store

    def token(self, profile: str, realm: str) -> str | None:
        return self._store.profiles.token(profile, realm)

    def keep_token(self, profile: str, realm: str, token: str) -> None:
        self._store.profiles.keep_token(profile, realm, token)

    def keep_deal(self, deal: FinishedDeal) -> None:
        self._store.deals.add(deal)


@contextmanager
def open_keeper() -> Iterator[StoreKeeper]:
    with Store() as store:
        yield StoreKeeper(store)

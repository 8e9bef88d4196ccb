from ddz.store import Store
from ddz.store.statistics import Results
from tests.store.samples import NOON, finished


def points(store, profile):
    return Results.load(store.database, profile).columns["score"].tolist()


def test_a_deal_offered_by_the_host_and_two_windows_is_stored_and_credited_once(store, ann):
    bo, deal = store.profiles.create("Bo"), finished(level=None, mode="network")
    offers = [deal, deal.played_by({0: ann.id}), deal.played_by({2: bo.id})] * 2
    with Store() as second:
        assert [(store, second)[n % 2].deals.add(offer) for n, offer in enumerate(offers)] == [True] + [False] * 5
    assert list(store.deals) == [store.deals.get(deal.id)] == [deal.played_by({0: ann.id, 2: bo.id})]
    assert (points(store, ann), points(store, bo)) == ([deal.scores[0]], [deal.scores[2]])


def test_another_deal_under_a_stored_id_changes_nothing(store, ann):
    first = finished(ann, "duel", id="same")
    store.deals.add(first)
    assert not store.deals.add(finished(game="anpu", id="same").played_by({3: ann.id}))
    assert list(store.deals) == [first]


def test_practice_is_not_kept(store, ann):
    assert not store.deals.add(finished(ann, mode="practice"))
    assert (list(store.deals), points(store, ann)) == ([], [])


def test_deals_come_oldest_first_whenever_they_were_added(store, ann):
    for name, time in ("late", NOON + 1), ("early", NOON):
        store.deals.add(finished(ann, id=name, time=time))
    assert [deal.id for deal in store.deals] == ["early", "late"]
    assert store.deals.numbered(Results.load(store.database, ann).deal_number(0)).id == "late"

import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from ddz.referee.refusal import Refusal
from ddz.store import Store, database
from ddz.store.database import FILE_NAME
from ddz.store.migrations import MIGRATIONS
from ddz.store.statistics import Results
from tests.store.samples import fill, finished

SAMPLES = Path(__file__).parent / "released"
WRITER = """
import sys
from ddz.store import Store
with Store() as store:
    for number in range(50):
        store.profiles.create(f"{sys.argv[1]} {number}")
"""


def refusal_code(action):
    with pytest.raises(Refusal) as refused:
        action()
    return refused.value.code


def schema(store):
    return sorted(
        (name, " ".join(str(sql).split())) for name, sql in store.database.query("SELECT name, sql FROM sqlite_schema")
    )


def test_the_store_opens_without_numpy():
    check = "import sys, ddz.store; ddz.store.Store().profiles.take_any(); sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0


def test_processes_can_create_and_write_one_database_at_once():
    writers = [subprocess.Popen([sys.executable, "-c", WRITER, name]) for name in "abc"]
    assert [writer.wait() for writer in writers] == [0, 0, 0]
    with Store() as store:
        assert len(store.profiles.all()) == 150


def test_a_transaction_is_all_or_nothing(store):
    def add_two():
        with store.database.transaction():
            store.profiles.create("Ann")
            store.profiles.create("")

    assert refusal_code(add_two) == "bad_name"
    assert store.profiles.all() == []


@pytest.mark.parametrize("spoil", [lambda data: b"not a database" * 99, lambda data: data[:100] + b"\xff" * 9000])
def test_a_damaged_database_is_kept_aside_and_reported(data_folder, caplog, spoil):
    path, kept = data_folder / FILE_NAME, []
    for _time in range(2):
        with Store() as store:
            store.profiles.create("Ann")
        kept.append(spoil(path.read_bytes()))
        path.write_bytes(kept[-1])
        with Store() as store:
            assert store.profiles.all() == []
            assert (Path(store.database.notice.details["path"]) / FILE_NAME).read_bytes() == kept[-1]
            assert str(store.database.notice) in caplog.text
    assert len(list(data_folder.glob(f"damaged-*/{FILE_NAME}"))) == 2
    with Store() as store:
        assert store.database.notice is None


@pytest.mark.parametrize("inside_a_value", [False, True])
def test_damage_met_later_is_refused_and_put_aside_once_nobody_uses_it(data_folder, inside_a_value):
    with Store() as store:
        fill(store, store.profiles.create("Ann"))
        ((page,),) = store.database.query("SELECT rootpage FROM sqlite_schema WHERE name = 'deals'")
    path = data_folder / FILE_NAME
    data = bytearray(path.read_bytes())
    start = data.rindex(b'"actions"') if inside_a_value else (page - 1) * 4096
    data[start : start + 8] = b"\xff" * 8
    path.write_bytes(data)
    with Store() as store:
        assert refusal_code(lambda: list(store.deals)) == "damaged_database"
        with Store() as meanwhile:
            assert (meanwhile.database.notice, meanwhile.profiles.all()) == (None, store.profiles.all())
    with Store() as store:
        assert list(store.deals) == []
        assert (Path(store.database.notice.details["path"]) / FILE_NAME).read_bytes() == data


@pytest.mark.parametrize("journal", ["WAL", "DELETE"])
def test_a_newer_database_is_left_untouched(data_folder, journal):
    path = data_folder / FILE_NAME
    with closing(sqlite3.connect(path)) as newer:
        newer.executescript(f"PRAGMA journal_mode = {journal}; PRAGMA user_version = {len(MIGRATIONS) + 1}")
    before = path.read_bytes()
    assert refusal_code(Store) == "newer_database"
    assert path.read_bytes() == before
    assert not list(data_folder.glob("*damaged*"))


def test_a_full_disk_is_a_plain_refusal_and_loses_nothing(store, ann):
    deals = fill(store, ann)
    store.database.query("PRAGMA max_page_count = 1")
    large = finished(ann, id="x" * 20_000)
    assert refusal_code(lambda: store.deals.add(large)) == "disk_full"
    assert list(store.deals) == deals
    store.database.query("PRAGMA max_page_count = 100000")
    assert store.deals.add(large)


def test_a_database_that_stays_locked_is_a_plain_refusal(store, monkeypatch):
    monkeypatch.setattr(database, "PATIENCE", 0.01)
    with store.database.transaction(), Store() as other:
        assert refusal_code(lambda: other.profiles.create("Bo")) == "database_busy"


def test_a_database_that_cannot_be_opened_is_a_plain_refusal(data_folder):
    (data_folder / FILE_NAME).mkdir()
    assert refusal_code(Store) == "bad_file"


@pytest.mark.parametrize("version", range(1, len(MIGRATIONS) + 1))
def test_each_released_version_migrates_to_the_present_schema(store, tmp_path, version):
    shutil.copy(SAMPLES / f"database-{version}.sqlite3", tmp_path / FILE_NAME)
    with Store(tmp_path) as old:
        (profile,) = old.profiles.all()
        assert schema(old) == schema(store)
        assert (profile.name, old.profiles.token(profile.id, "host"), old.puzzles.solved(profile)) == (
            "老陈", "token", {"1": True}
        )  # fmt: skip
        assert [deal.record.game for deal in old.deals] == ["doudizhu", "doudizhu", "paodekuai", "anpu", "duel"]
        assert Results.load(old.database, profile).tally().points == sum(deal.scores[0] for deal in old.deals)


def test_a_migration_runs_once_and_a_failing_one_changes_nothing(store, ann, monkeypatch):
    step = "ALTER TABLE profiles ADD COLUMN motto TEXT"
    monkeypatch.setattr(database, "MIGRATIONS", (*MIGRATIONS, f"{step}; SELECT * FROM nowhere"))
    assert refusal_code(Store) == "bad_file"
    monkeypatch.setattr(database, "MIGRATIONS", (*MIGRATIONS, step))
    for _time in range(2):
        with Store() as newer:
            assert newer.database.query("SELECT name, motto FROM profiles") == [("Ann", None)]

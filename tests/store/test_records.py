import codecs
import json
import re
from pathlib import Path

import pytest

from ddz.games import make_game
from ddz.referee.record import Action
from ddz.referee.refusal import Refusal
from ddz.store import Store, record_format, records
from ddz.store.records import VERSION, export_records, import_records
from ddz.store.statistics import Results
from tests.store.samples import fill

SAMPLES = Path(__file__).parent / "released"


def quietly(done, total):
    pass


def bring(store, path):
    return import_records(store, path, quietly, make_game)


def history(store):
    profiles = store.profiles.all()
    return profiles, list(store.deals), [Results.load(store.database, profile).standings(99) for profile in profiles]


@pytest.fixture
def path(store, tmp_path):
    """An export of five deals."""
    fill(store, store.profiles.create("老陈 🃏", 4), seeds=1)
    assert export_records(store, tmp_path / "out.json", quietly) == 5
    return tmp_path / "out.json"


@pytest.fixture
def empty(tmp_path):
    with Store(tmp_path / "empty") as empty:
        yield empty


def refusal(empty, path):
    with pytest.raises(Refusal) as refused:
        bring(empty, path)
    assert history(empty) == ([], [], [])
    return str(refused.value)


def rewrite(path, change):
    file = json.loads(path.read_bytes())
    change(file)
    path.write_text(json.dumps(file))


def test_an_export_imports_to_the_same_history_and_only_once(store, ann, empty, tmp_path):
    fill(store, ann, seeds=4)
    export_records(store, tmp_path / "out.json", quietly)
    assert bring(empty, tmp_path / "out.json") == (20, 0, ("Ann",))
    assert history(empty) == history(store)
    assert bring(empty, tmp_path / "out.json") == (0, 20, ("Ann",))
    assert history(empty) == history(store)
    export_records(empty, tmp_path / "again.json", quietly)
    assert (tmp_path / "again.json").read_bytes() == (tmp_path / "out.json").read_bytes()


def test_an_empty_history_goes_out_and_in(store, empty, tmp_path):
    assert export_records(store, tmp_path / "out.json", quietly) == 0
    assert bring(empty, tmp_path / "out.json") == (0, 0, ())


def test_an_import_restores_a_deleted_profile(store, path):
    before = history(store)
    store.profiles.delete(store.profiles.all()[0])
    bring(store, path)
    assert history(store) == before


def test_an_export_holds_no_token(store, ann, tmp_path):
    store.profiles.keep_token(ann.id, "host", "secret")
    export_records(store, tmp_path / "out.json", quietly)
    assert b"secret" not in (tmp_path / "out.json").read_bytes()


@pytest.mark.parametrize(
    "save",
    [
        lambda data: codecs.BOM_UTF8 + data,
        lambda data: data.replace(b"\n", b"\r\n"),
        lambda data: json.dumps(json.loads(data), indent="\t", sort_keys=True).encode(),
        lambda data: json.dumps(json.loads(data), separators=(",", ":")).encode(),
        lambda data: re.sub(rb"\bT([dchs])\b", rb"10\1", data).replace(b"3d ", "３D, ".encode()),
        lambda data: re.sub(rb'("(?:first|version|avatar)": \d)', rb"\1.0", data),
        lambda data: data.replace(b'"pass"', b'" Pass"'),
    ],
)
def test_a_file_saved_another_way_imports_the_same(store, empty, path, save):
    path.write_bytes(save(path.read_bytes()))
    bring(empty, path)
    assert history(empty) == history(store)


@pytest.mark.parametrize(
    ("action", "text"),
    [
        (Action(), "pass"),
        (Action("bid 2"), "bid 2"),
        (Action(cards=(52, 53)), "B R"),
        (Action(cards=(44, 47)), "Ad As"),
        (Action(cards=(0, 28), reading="plane"), "3d Td as plane"),
    ],
)
def test_how_actions_are_written(action, text):
    assert (record_format._write_action(action), record_format._read_action(text)) == (text, action)


def test_a_file_cut_anywhere_is_refused_with_the_record_that_it_ends_in(empty, path):
    data = path.read_bytes()
    inside_a_character = [match.start() + 1 for match in re.finditer("陈".encode(), data)]
    record_ends = [match.end() for match in re.finditer(rb"(?m)^.+\]}(?=,?$)", data)]
    for end in [*range(40, len(data) - 3, 37), *inside_a_character]:
        path.write_bytes(data[:end])
        number = int(re.fullmatch(r"Record (\d): The file is cut short", refusal(empty, path))[1])
        assert number == 1 + sum(finish <= end for finish in record_ends)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda deal: deal["actions"].insert(0, "pass"), r", action 1 \('pass'\): It is your lead"),
        (lambda deal: deal["actions"].insert(2, "B R"), r", action 3 \('B R'\): Those cards are not in your hand"),
        (lambda deal: deal["actions"].insert(0, "3x"), ", action 1 .*'3x' is not a card"),
        (lambda deal: deal["actions"].append("pass"), ", action .*The deal is over"),
        (lambda deal: deal["actions"].pop(), ": The deal is not played to its end"),
        (lambda deal: deal.update(scores=[99, -99, 0]), ": By the rules the scores are"),
        (lambda deal: deal.update(hands=deal["hands"][:1] * 3), ": The cards dealt are not this game's deck"),
        (lambda deal: deal.update(first=3), ": The deal does not start"),
        (lambda deal: deal.update(game="bridge"), ": There is no game 'bridge'"),
        (lambda deal: deal["options"].update(wild=True), ": There is no option 'wild'"),
        (lambda deal: deal["players"].pop(), ": This game has 3 players"),
        (lambda deal: deal.update(time="9999-12-31T23:00:00Z"), ": No deal was played in the year 9999"),
        (lambda deal: deal.update(time="2025-06-15T12:00:00"), ": .*timezone.*time"),
        (lambda deal: deal.update(mode="practice"), ": .*mode"),
        (lambda deal: deal.pop("hands"), ": .*missing required field `hands`"),
        (lambda deal: deal.update(actions=["pass"] * 10_000), ": The record is too large: the limit is 64 kB"),
    ],
)
def test_a_bad_record_is_refused_with_its_number_and_cause(empty, path, change, cause):
    rewrite(path, lambda file: change(file["deals"][2]))
    assert re.match(f"Record 3{cause}", refusal(empty, path))


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda file: file.update(version=VERSION + 1, deals="anything"), "version 2, from a newer game"),
        (lambda file: file.update(format="other"), "not a file of records"),
        (lambda file: file.pop("version"), "`version`"),
        (lambda file: file["profiles"][0].update(id="../lock"), r"profiles\[0\].id"),
        (lambda file: file["profiles"][0].update(name="\x1f"), "name"),
    ],
)
def test_a_bad_heading_is_refused(empty, path, change, cause):
    rewrite(path, change)
    assert re.search(cause, refusal(empty, path))


@pytest.mark.parametrize(
    "data", [b"", b"[]", b"null", b'{"a": 1}', b"\x89PNG\r\n", b'{"a":' + b"[" * 100_000, "{}".encode("utf-16")]
)
def test_other_files_are_refused(empty, tmp_path, data):
    (tmp_path / "other").write_bytes(data)
    assert "not a file of records" in refusal(empty, tmp_path / "other")


@pytest.mark.parametrize(
    ("sound", "broken", "place"),
    [
        (b'"game": "anpu"', b'"game" "anpu"', "Record 4: Line 5"),
        (b'"version": 1', b'"version": NaN', "Line 1"),
        (b"\n]}", b"\n],}", "Line 7"),
    ],
)
def test_broken_json_is_refused_with_its_place(empty, path, sound, broken, place):
    path.write_bytes(path.read_bytes().replace(sound, broken))
    assert refusal(empty, path).startswith(f"{place} is not JSON")


def test_an_oversized_file_is_refused_unread(empty, tmp_path):
    with (tmp_path / "huge").open("wb") as file:
        file.truncate(records.LARGEST_FILE + 1)
    assert refusal(empty, tmp_path / "huge") == "The file is too large: the limit is 256 MB"


def test_a_missing_file_or_a_folder_is_refused(empty, tmp_path):
    assert all("Cannot use" in refusal(empty, path) for path in (tmp_path / "nothing", tmp_path))


def test_a_disk_that_fills_during_an_import_changes_nothing(empty, path):
    empty.database.query("PRAGMA max_page_count = 1")
    assert "The disk is full" in refusal(empty, path)


def test_others_can_write_during_a_large_import_and_one_that_was_cut_off_can_be_repeated(
    store, empty, path, monkeypatch
):
    def write_and_interrupt(seconds):
        with Store(empty.database.path.parent) as other:
            other.profiles.delete(other.profiles.create("Bo"))
            assert len(other.deals) == 3
        raise KeyboardInterrupt

    monkeypatch.setattr(records, "DEALS_A_COMMIT", 3)
    with monkeypatch.context() as patch:
        patch.setattr(records.time, "sleep", write_and_interrupt)
        with pytest.raises(KeyboardInterrupt):
            bring(empty, path)
    monkeypatch.setattr(records, "DEALS_A_COMMIT", 2)
    assert bring(empty, path)[:2] == (2, 3)
    assert history(empty) == history(store)


def test_an_export_replaces_only_an_earlier_export(store, path, tmp_path):
    assert export_records(store, path, quietly) == 5
    (tmp_path / "essay.txt").write_text("My essay")
    for other in tmp_path / "essay.txt", store.database.path, tmp_path:
        with pytest.raises(Refusal, match="is not a file of records"):
            export_records(store, other, quietly)
    assert (tmp_path / "essay.txt").read_text() == "My essay"


def test_an_interrupted_export_leaves_the_earlier_one(store, path):
    def interrupt(done, total):
        raise KeyboardInterrupt

    before = path.read_bytes()
    with pytest.raises(KeyboardInterrupt):
        export_records(store, path, interrupt)
    assert (list(path.parent.iterdir()), path.read_bytes()) == ([path], before)


@pytest.mark.parametrize("version", range(1, VERSION + 1))
def test_each_released_format_still_imports(empty, version):
    sample = SAMPLES / f"records-{version}.json"
    assert bring(empty, sample) == (5, 0, ("老陈",))
    assert [list(deal.scores) for deal in empty.deals] == [
        d["scores"] for d in json.loads(sample.read_bytes())["deals"]
    ]


def test_the_example_in_the_manual_imports(empty, tmp_path):
    manual = (Path(__file__).parents[2] / "docs" / "records.md").read_text("utf-8")
    (tmp_path / "example.json").write_text(re.search("```json\n(.*?)```", manual, re.DOTALL)[1], "utf-8")
    assert bring(empty, tmp_path / "example.json").new == 1

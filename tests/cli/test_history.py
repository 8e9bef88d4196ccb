import json

from msgspec.structs import replace

from ddz.cli import main
from ddz.store import Store
from tests.store.samples import fill


def output(capsys, *words):
    assert main([str(word) for word in words]) == 0
    return capsys.readouterr().out


def test_an_empty_history(capsys):
    assert json.loads(output(capsys, "history", "--json")) == []
    assert output(capsys, "history") == "No deals yet.\n"


def test_history_goes_out_of_one_folder_and_into_another(capsys, tmp_path):
    with Store() as store:
        deals = fill(store, replace(store.profiles.create("Ann"), name="Ann\x1b[2J"))
    listed = json.loads(output(capsys, "history", "--json"))
    assert [(each["deal"], each["game"], each["scores"]) for each in listed] == [
        (deal.id, deal.record.game, list(deal.scores)) for deal in deals
    ]
    assert listed[0]["players"] == ["Ann\x1b[2J", "Computer (easy)", "Computer (easy)"]
    assert "\x1b" not in output(capsys, "history")

    file, other = tmp_path / "out.json", ("--data-dir", tmp_path / "other")
    assert output(capsys, "export", file) == f"Deals exported to {file}: 10\n"
    assert output(capsys, "import", file, *other) == "Deals imported: 10 new, 0 already here\n"
    assert output(capsys, "import", file, *other) == "Deals imported: 0 new, 10 already here\n"
    assert json.loads(output(capsys, "history", "--json", *other)) == listed


def test_a_bad_file_is_one_line_of_error(capsys, tmp_path):
    (tmp_path / "cut.json").write_text('{"format": "ddz-records", "version": 1, "deals": [{"deal"')
    assert main(["import", str(tmp_path / "cut.json")]) == 1
    assert capsys.readouterr() == ("", "ddz: error: Record 1: The file is cut short\n")

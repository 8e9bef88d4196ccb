import io

import pytest
from babel.messages.pofile import read_po

from tools import translate

NEEDED, STORED = translate.extract(), translate.stored()


@pytest.mark.parametrize("area", NEEDED)
def test_every_text_is_translated_and_compiled(area):
    assert list(translate.problems(area, NEEDED[area], STORED)) == []
    outdated = [
        path.name
        for path, content in translate.files(area, NEEDED[area], STORED[area]).items()
        if path.read_bytes() != content
    ]
    assert outdated == [], "run tools/translate.py"


def test_no_catalogue_outlives_its_area():
    assert STORED.keys() <= NEEDED.keys()


def test_each_kind_of_fault_is_found():
    catalogue = read_po(io.StringIO(translate.HEADER))
    for text in "New", "{n} left", "Play":
        catalogue.add(text)
    areas = {"table": {"Old": "旧", "{n} left": "剩 {m} 张", "Play": "出牌"}, "menu": {"Play": "开始"}}
    found = list(translate.problems("table", catalogue, areas))
    expected = ["no longer used", "untranslated", "placeholders", "pgettext"]
    assert all(kind in problem for kind, problem in zip(expected, found, strict=True))


def test_texts_are_found_wherever_they_are_marked():
    source = b"""f"{_('Base')}: 1"; _("Won" if won else "Lost"); _(names["key"]); pgettext("menu", "Play")"""
    expected = {("Base", None), ("Won", None), ("Lost", None), ("Play", "menu")}
    assert set(translate.marked_texts(source)) == expected

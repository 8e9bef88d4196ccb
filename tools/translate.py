"""Bring the Chinese catalogues in line with the source, and compile them.

    python tools/translate.py                       every area
    python tools/translate.py table                 one area
    python tools/translate.py table --fill zh.json  also take translations from {"English": "中文", ...}

Each area of the source has a catalogue, assets/translations/zh/AREA.po, and the window merges them all.
The tool lists what is left to translate. In a JSON file, a string with a context is "context|English".
"""

import argparse
import ast
import io
import json
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from string import Formatter

from babel.messages import Catalog, Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

ROOT = Path(__file__).parent.parent
CATALOGUES = ROOT / "assets" / "translations" / "zh"
SHARED_AREAS = {
    "job": "host",
    "games": "rules",
    "referee": "rules",
    "net": "host",
    "store": "host",
    "widgets": "toolkit",
}
HEADER = r"""msgid ""
msgstr ""
"Language: zh\n"
"Content-Type: text/plain; charset=utf-8\n"
"Plural-Forms: nplurals=1; plural=0;\n"
"POT-Creation-Date: 2000-01-01 00:00+0000\n"
"PO-Revision-Date: 2000-01-01 00:00+0000\n"

"""


def area_of(source: Path) -> str:
    match source.relative_to(ROOT / "ddz").with_suffix("").parts:
        case ("ui", "scenes", name, *_) | ("ui", name, _, *_):
            return SHARED_AREAS.get(name, name)
        case ("ui", _):
            return "toolkit"
        case parts:
            return SHARED_AREAS.get(parts[0], parts[0])


def name_of(message: Message) -> str:
    text = message.id if isinstance(message.id, str) else message.id[0]
    return f"{message.context}|{text}" if message.context else text


def translation_of(message: Message) -> str:
    return (message.string if isinstance(message.string, str) else message.string[0]) or ""


def messages(catalogue: Catalog) -> list[Message]:
    return [message for message in catalogue if message.id]


def marked_texts(source: bytes) -> Iterator[tuple[str | tuple[str, str], str | None]]:
    """Each text to translate, and its context. Babel's extractor misses calls in f-strings before Python 3.12."""
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Call(ast.Name("_" | "N_"), [argument]):
                yield from ((text, None) for text in literals(argument))
            case ast.Call(ast.Name("pgettext"), [ast.Constant(context), argument]):
                yield from ((text, context) for text in literals(argument))
            case ast.Call(ast.Name("ngettext"), [ast.Constant(singular), ast.Constant(plural), _]):
                yield (singular, plural), None


def literals(argument: ast.expr) -> list[str]:
    match argument:
        case ast.Constant(str(text)):
            return [text]
        case ast.IfExp(_, chosen, otherwise):
            return literals(chosen) + literals(otherwise)
    return []


def extract() -> dict[str, Catalog]:
    """What each area of the source needs translated."""
    areas = defaultdict(lambda: read_po(io.StringIO(HEADER)))
    for source in sorted((ROOT / "ddz").rglob("*.py")):
        for text, context in marked_texts(source.read_bytes()):
            areas[area_of(source)].add(text, context=context).flags.clear()
    return dict(areas)


def stored() -> dict[str, dict[str, str]]:
    """Each area's translations."""
    return {
        path.stem: {name_of(m): translation_of(m) for m in messages(read_po(io.BytesIO(path.read_bytes())))}
        for path in sorted(CATALOGUES.glob("*.po"))
    }


def files(area: str, catalogue: Catalog, translations: dict[str, str]) -> dict[Path, bytes]:
    """What the area's .po and .mo files should hold."""
    for message in messages(catalogue):
        text = translations.get(name_of(message), "")
        message.string = (text,) if message.pluralizable else text
    source, compiled = io.BytesIO(), io.BytesIO()
    write_po(source, catalogue, width=0, omit_header=True, sort_output=True)
    write_mo(compiled, catalogue)
    header = "".join(line for line in HEADER.splitlines(keepends=True) if "-Date" not in line)
    return {
        CATALOGUES / f"{area}.po": header.encode() + source.getvalue(),
        CATALOGUES / f"{area}.mo": compiled.getvalue(),
    }


def placeholders(text: str) -> set[str]:
    return {name for _, name, _, _ in Formatter().parse(text) if name is not None}


def problems(area: str, catalogue: Catalog, areas: dict[str, dict[str, str]]) -> Iterator[str]:
    own = areas.get(area, {})
    needed = {name_of(message): message for message in messages(catalogue)}
    for name in own.keys() - needed.keys():
        yield f"{area}: no longer used: {name!r}"
    for name, message in needed.items():
        if not (text := own.get(name)):
            yield f"{area}: untranslated: {name!r}"
            continue
        if placeholders(text) != placeholders(message.id[-1] if message.pluralizable else message.id):
            yield f"{area}: the placeholders differ: {name!r}"
        for other, theirs in areas.items():
            if theirs.get(name) not in (None, "", text):
                yield f"{area}: {name!r} is {text} here but {theirs[name]} in {other}; agree, or use pgettext"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("areas", nargs="*", metavar="AREA")
    parser.add_argument("--fill", type=Path, metavar="JSON")
    arguments = parser.parse_args()
    needed, before = extract(), stored()
    if unknown := set(arguments.areas) - needed.keys():
        parser.error(f"no text in {', '.join(unknown)}; the areas are {', '.join(needed)}")
    given = json.loads(arguments.fill.read_bytes()) if arguments.fill else {}
    chosen = arguments.areas or list(needed)
    CATALOGUES.mkdir(parents=True, exist_ok=True)
    for area in chosen:
        # Text that another area has translated need not be translated again.
        sources = [*before.values(), before.get(area, {}), given]
        known = {name: text for source in sources for name, text in source.items() if text}
        for path, content in files(area, needed[area], known).items():
            path.write_bytes(content)
    after = stored()
    found = [problem for area in chosen for problem in problems(area, needed[area], after)]
    print("\n".join(found) or "Everything is translated.")
    return bool(found)


if __name__ == "__main__":
    sys.exit(main())

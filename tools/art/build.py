# /// script
# requires-python = ">=3.11.4"
# dependencies = ["pillow", "resvg-py"]
# ///
"""Build the images in assets/cards and assets/art: `uv run tools/art/build.py [PATTERN]`. Needs npm and node.

Each top-level <svg> with an id in drawings/<folder>/*.svg becomes assets/<folder>/<id>.webp, at its width and height.
A drawing may use the <defs> of any file. One of class "stencil" is saved white, for the game to ink.
"""

import argparse
import io
import json
import re
import subprocess
import tarfile
import tempfile
from collections.abc import Iterator
from fnmatch import fnmatch
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

import resvg_py
from PIL import Image, ImageFilter

HERE = Path(__file__).parent
ASSETS = HERE.parents[1] / "assets"
SVG = "http://www.w3.org/2000/svg"
COURTS_PACKAGE = "@letele/playing-cards@0.1.0"
FONTS = {
    "@expo-google-fonts/roboto-slab@0.4.2": "700Bold/RobotoSlab_700Bold.ttf",
    "@expo-google-fonts/ma-shan-zheng@0.4.3": "400Regular/MaShanZheng_400Regular.ttf",
}
SUITS = ("diamonds", "clubs", "hearts", "spades")
# The source's screen primaries, and the inks that go with our table.
COURT_INKS = {'"#44F"': '"#27477f"', '"red"': '"#d0302a"', '"#FC4"': '"#f4c24d"'}


def fetch(package: str, folder: Path) -> Path:
    """Unpack an npm package under `folder`, and return its root."""
    archive = subprocess.check_output(["npm", "pack", "--silent", "--prefer-offline", package], cwd=folder, text=True)
    packed = folder / archive.strip()
    with tarfile.open(packed) as files:
        files.extractall(folder / packed.stem, filter="data")
    return folder / packed.stem / "package"


def court_drawings(package: Path) -> Iterator[Element]:
    """The twelve court figures, without the source's card, indices and pips, in our frame."""
    cards = json.loads(subprocess.check_output(["node", HERE / "courts.mjs", package / "dist/index.esm.js"]))
    for suit in SUITS:
        for rank in "jqk":
            source = cards[suit[0].upper() + rank]
            for old, new in COURT_INKS.items():
                source = source.replace(old, new)
            definitions = "".join(re.findall(r"<defs>.*</defs>", source))
            layers = "".join(re.findall(r'<use[^>]* width="164.8"[^>]*></use>', source))
            yield ElementTree.fromstring(
                f'<svg xmlns="{SVG}" id="court-{rank}-{suit}" width="236" height="460">{definitions}'
                '<g clip-path="url(#frame-clip)"><use href="#frame-shape" fill="#fffdf6"/>'
                f'<g transform="translate(118 230) scale(1.58 1.72)">{layers}</g></g><use href="#frame"/></svg>'
            )


def render(drawing: Element, library: str, fonts: list[str]) -> Image.Image:
    size = f'width="{drawing.get("width")}" height="{drawing.get("height")}"'
    document = f'<svg xmlns="{SVG}" {size}><defs>{library}</defs>{as_text(drawing)}</svg>'
    png = resvg_py.svg_to_bytes(svg_string=document, font_files=fonts, skip_system_fonts=True)
    return Image.open(io.BytesIO(bytes(png))).convert("RGBA")


def ready_to_scale(image: Image.Image, stencil: bool) -> Image.Image:
    """Colour the clear pixels like their neighbours: pygame's scaling mixes them in, and black leaves a dark fringe."""
    alpha = image.getchannel("A")
    if stencil:
        colours = Image.new("RGB", image.size, "white")
    else:
        colours = image.convert("RGBa").filter(ImageFilter.BoxBlur(6)).convert("RGBA")
        colours.paste(image, mask=alpha.point(lambda opacity: 255 if opacity else 0))
    colours.putalpha(alpha)
    return colours


def as_text(element: Element) -> str:
    return ElementTree.tostring(element, encoding="unicode")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pattern", nargs="?", default="*", help="build only the images whose names match")
    pattern = parser.parse_args().pattern
    ElementTree.register_namespace("", SVG)
    sheets = {path: ElementTree.parse(path).getroot() for path in sorted(HERE.glob("drawings/*/*.svg"))}
    library = "".join(as_text(part) for sheet in sheets.values() for part in sheet.iterfind(f"{{{SVG}}}defs/*"))
    drawings = [(path.parent.name, each) for path, sheet in sheets.items() for each in sheet.iterfind(f"{{{SVG}}}svg")]
    with tempfile.TemporaryDirectory() as scratch:
        fonts = [str(fetch(package, Path(scratch)) / file) for package, file in FONTS.items()]
        drawings += [("cards", court) for court in court_drawings(fetch(COURTS_PACKAGE, Path(scratch)))]
        for folder, drawing in drawings:
            name = drawing.attrib["id"]
            if fnmatch(name, pattern):
                image = render(drawing, library, fonts)
                master = ready_to_scale(image, stencil=drawing.get("class") == "stencil")
                master.save(ASSETS / folder / f"{name}.webp", lossless=True, exact=True)
                if name == "icon":
                    image.save(ASSETS / folder / "icon.png", optimize=True)


if __name__ == "__main__":
    main()

"""Build assets/fonts from the unpacked npm packages of Noto Sans SC and Noto Emoji.

    npm install --prefix build @expo-google-fonts/noto-sans-sc @expo-google-fonts/noto-emoji
    uv run --with fonttools tools/fonts.py build/node_modules/@expo-google-fonts

The text weight ships whole, because a subset loses characters of real names. The bold weight keeps
Latin, punctuation, the 3,755 commonest Chinese characters and those of the interface's own text; the window
draws the rest in the text weight.
"""

import argparse
import shutil
from pathlib import Path

from fontTools import subset

FONTS = Path(__file__).parent.parent / "assets" / "fonts"
LATIN_AND_PUNCTUATION = [(0x20, 0x17F), (0x2010, 0x203A), (0x2190, 0x2193), (0x2212, 0x2212), (0x2660, 0x2667)]
CHINESE_PUNCTUATION = [(0x3000, 0x3011), (0xFF01, 0xFF5E)]


def common_chinese() -> str:
    """Level 1 of GB 2312."""
    return "".join(
        bytes([row, cell]).decode("gb2312", "ignore") for row in range(0xB0, 0xD8) for cell in range(0xA1, 0xFF)
    )


def interface_text() -> str:
    return "".join(path.read_text("utf-8") for path in FONTS.parent.glob("translations/*/*.po"))


def cut_down(source: Path, target: Path) -> None:
    options = subset.Options(hinting=False, layout_features=["kern"])
    font = subset.load_font(source, options)
    subsetter = subset.Subsetter(options)
    codes = [code for first, last in LATIN_AND_PUNCTUATION + CHINESE_PUNCTUATION for code in range(first, last + 1)]
    subsetter.populate(unicodes=codes, text=common_chinese() + interface_text())
    subsetter.subset(font)
    subset.save_font(font, target, options)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("packages", type=Path, help="the folder that holds noto-sans-sc and noto-emoji")
    packages = parser.parse_args().packages
    sans, emoji = packages / "noto-sans-sc", packages / "noto-emoji"
    shutil.copyfile(sans / "500Medium/NotoSansSC_500Medium.ttf", FONTS / "NotoSansSC-Medium.ttf")
    shutil.copyfile(emoji / "500Medium/NotoEmoji_500Medium.ttf", FONTS / "NotoEmoji-Medium.ttf")
    shutil.copyfile(sans / "LICENSE_FONT", FONTS / "NotoSansSC-OFL.txt")
    shutil.copyfile(emoji / "LICENSE_FONT", FONTS / "NotoEmoji-OFL.txt")
    cut_down(sans / "700Bold/NotoSansSC_700Bold.ttf", FONTS / "NotoSansSC-Bold.ttf")


if __name__ == "__main__":
    main()

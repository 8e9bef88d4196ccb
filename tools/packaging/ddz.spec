# PyInstaller's recipe. tools/package.py runs it, and names the packages to leave out as its arguments.
import sys
from pathlib import Path

from ddz import __version__
from ddz.net.discovery import SERVICE

ROOT = Path(SPECPATH).parent.parent
ICON = str(ROOT / "assets/art/icon.png")
TITLE = "Dou Dizhu"

UNUSED_MODULES = ["_uuid", "bz2", "compression.zstd", "curses", "lzma", "pydoc", "readline", "ssl", "tkinter"]
# Every Linux has these, and a graphics driver fails to load beside copies older than itself.
SYSTEM_LIBRARIES = {"libgcc_s.so.1", "libstdc++.so.6", "libz.so.1"}


def own_modules():
    """All of them, since commands and scenes are imported by name."""
    paths = (path.relative_to(ROOT).with_suffix("") for path in (ROOT / "ddz").rglob("*.py"))
    return [".".join(path.parts).removesuffix(".__init__") for path in paths]


def windows_version():
    from PyInstaller.utils.win32 import versioninfo as info

    numbers = (*map(int, __version__.split(".")[:3]), 0)
    texts = {"ProductName": TITLE, "FileDescription": TITLE, "ProductVersion": __version__, "FileVersion": __version__}
    in_english = info.StringTable("040904B0", [info.StringStruct(*text) for text in texts.items()])
    translations = info.VarFileInfo([info.VarStruct("Translation", [0x0409, 0x04B0])])
    return info.VSVersionInfo(info.FixedFileInfo(numbers, numbers), [info.StringFileInfo([in_english]), translations])


def program(name, **details):
    return EXE(modules, analysis.scripts, name=name, exclude_binaries=True, **details)


analysis = Analysis(
    [str(ROOT / "main.py")],
    pathex=[str(ROOT)],
    datas=[(str(ROOT / "assets"), "ddz/_assets")],
    hiddenimports=own_modules(),
    excludes=[*UNUSED_MODULES, *sys.argv[1:]],
)
modules = PYZ(analysis.pure)
binaries = [binary for binary in analysis.binaries if binary[0] not in SYSTEM_LIBRARIES]
# The game never uses pygame's default font, which has a licence of its own.
datas = [data for data in analysis.datas if not data[0].endswith("freesansbold.ttf")]

if sys.platform == "win32":
    # A windowed program has no standard streams, so the commands need one with a console.
    programs = [
        program("ddz", console=False, icon=ICON, version=windows_version()),
        program("ddz-console", icon=ICON, version=windows_version()),
    ]
else:
    programs = [program("ddz", console=sys.platform != "darwin")]
folder = COLLECT(*programs, binaries, datas, name="ddz")

if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="ddz.app",
        icon=ICON,
        version=__version__,
        bundle_identifier="local.ddz",
        info_plist={
            "CFBundleDisplayName": TITLE,
            "CFBundleLocalizations": ["en", "zh-Hans"],
            "CFBundleVersion": __version__,
            "LSApplicationCategoryType": "public.app-category.card-games",
            "NSBonjourServices": [SERVICE.removesuffix(".local.")],
            "NSLocalNetworkUsageDescription": "To find and host games with friends. 用于查找和创建局域网牌局。",
        },
    )

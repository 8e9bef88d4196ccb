"""Build the executable for this system, as the folder dist/ddz and an archive of it: `uv run tools/package.py`."""

import platform
import re
import shutil
import subprocess
import sys
import tomllib
from argparse import ArgumentParser
from collections.abc import Iterable
from fnmatch import fnmatch
from importlib import metadata
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path
from tempfile import TemporaryDirectory

from packaging.requirements import Requirement

from ddz import __version__

ROOT = Path(__file__).resolve().parent.parent
PARTS = ROOT / "tools/packaging"
ASSETS = ROOT / "assets"
LARGEST_ARCHIVE = 70_000_000
SYSTEM = {"win32": "windows", "darwin": "macos"}.get(sys.platform, sys.platform)

_LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
_SHARED_LIBRARY = re.compile(r"\.(dll|dylib|so(\.\d+)*)$")


def needed_packages(requirements: Iterable[str]) -> set[str]:
    """The names of the installed packages that these requirements need on this system, however indirectly."""
    names = set()
    for requirement in map(Requirement, requirements):
        if not requirement.marker or requirement.marker.evaluate({"extra": ""}):
            package = metadata.distribution(requirement.name)
            names |= {package.name, *needed_packages(package.requires or [])}
    return names


def freeze(packages: set[str], dist: Path) -> None:
    """Nothing else that is installed gets in, even if some library would import it when it can."""
    shipped = {*packages, "ddz"}
    others = [module for module, owners in metadata.packages_distributions().items() if shipped.isdisjoint(owners)]
    with TemporaryDirectory() as work:
        options = ["--noconfirm", "--log-level=WARN", f"--distpath={dist}", f"--workpath={work}"]
        recipe = [PARTS / "ddz.spec", "--", *filter(str.isidentifier, others)]
        subprocess.run([sys.executable, "-m", "PyInstaller", *options, *recipe], check=True)


def strip_python(folder: Path) -> None:
    """A Python built from source is mostly debugging symbols. Wheels come stripped, and stripping again breaks some."""
    if binaries := [*folder.glob("*/libpython*"), *folder.glob("*/*/lib-dynload/*")]:
        subprocess.run(["strip", "--strip-debug", *binaries], check=True)


def unlicensed_libraries(folder: Path) -> list[str]:
    """The shared libraries in `folder` that the index of licences does not cover."""
    index = tomllib.loads((PARTS / "licences/index.toml").read_text(encoding="utf-8"))
    patterns = [pattern for entry in index.values() for pattern in entry.get("libraries", [])]
    names = {path.name for path in folder.rglob("*") if _SHARED_LIBRARY.search(path.name)}
    # Extension modules come under the licence of their package.
    libraries = sorted(name for name in names if not name.endswith(tuple(EXTENSION_SUFFIXES)))
    return [name for name in libraries if not any(fnmatch(name.lower().removeprefix("lib"), each) for each in patterns)]


def add_licences(packages: set[str], folder: Path) -> None:
    for path in (PARTS / "licences").iterdir():
        _copy(path, folder / path.name)
    for path in (ASSETS / "CREDITS.md", *ASSETS.glob("fonts/*.txt")):
        _copy(path, folder / "assets" / path.relative_to(ASSETS))
    for name in packages:
        for file in metadata.files(name) or []:
            top, *inside = file.parts
            if top.endswith(".dist-info") and (file.name == "METADATA" or _LICENCE_FILE.search(file.name)):
                _copy(Path(file.locate()), folder.joinpath(name, *(part for part in inside if part != "licenses")))


def fit_to_system(folder: Path) -> None:
    if SYSTEM == "linux":
        strip_python(folder)
        _copy(ASSETS / "art/icon.png", folder / "ddz.png")
        for name in ("ddz.desktop", "add-to-menu.sh"):
            _copy(PARTS / name, folder / name)
    elif SYSTEM == "macos":
        # The bundle holds all that the folder did.
        shutil.rmtree(folder)
        folder.mkdir()
        folder.with_suffix(".app").rename(folder / "ddz.app")
        (folder / "ddz").symlink_to("ddz.app/Contents/MacOS/ddz")


def pack(folder: Path) -> Path:
    name = folder.with_name(f"ddz-{__version__}-{SYSTEM}-{platform.machine().lower()}")
    return Path(shutil.make_archive(str(name), "zip" if SYSTEM == "windows" else "gztar", folder.parent, folder.name))


def _copy(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(source, target)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--dist", type=Path, default=ROOT / "dist", metavar="DIR", help="build here, not in dist")
    folder = parser.parse_args().dist.resolve() / "ddz"
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    # PyInstaller's loader is part of the program.
    packages = {*needed_packages(project["dependencies"]), "pyinstaller"}

    freeze(packages, folder.parent)
    fit_to_system(folder)
    if unlicensed := unlicensed_libraries(folder):
        sys.exit(f"tools/packaging/licences/index.toml has no entry for {', '.join(unlicensed)}")
    add_licences(packages, folder / "licences")
    archive = pack(folder)
    size = archive.stat().st_size
    print(f"{archive}: {size / 1e6:.1f} MB")
    if size > LARGEST_ARCHIVE:
        sys.exit(f"The archive may be at most {LARGEST_ARCHIVE / 1e6:.0f} MB")


if __name__ == "__main__":
    main()

import tomllib

from packaging.requirements import Requirement

from tools import package


def test_the_executable_takes_indirect_dependencies_and_no_optional_ones():
    assert package.needed_packages(["scramp", "pytest; python_version < '3'"]) == {"scramp", "asn1crypto"}


def test_a_library_without_a_licence_is_found(tmp_path):
    covered = ["libSDL2-2-50d19f93.0.so.0.3200.10", "libSDL2-2.0.0.dylib", "SDL2.dll", "_socket.abi3.so", "icon.png"]
    for name in [*covered, "libreadline.so.8", "SDL2_net.dll"]:
        (tmp_path / name).touch()
    assert package.unlicensed_libraries(tmp_path) == ["SDL2_net.dll", "libreadline.so.8"]


def test_the_licences_hold_every_text_of_their_index_and_each_package_its_own(tmp_path):
    package.add_licences({"zeroconf"}, tmp_path)
    index = tomllib.loads((tmp_path / "index.toml").read_text(encoding="utf-8"))
    texts = {entry["text"] for entry in index.values() if "text" in entry}
    assert texts == {path.name for path in tmp_path.glob("*.txt")}
    assert "LESSER GENERAL PUBLIC LICENSE" in (tmp_path / "zeroconf/COPYING").read_text(encoding="utf-8")


def test_every_dependency_is_pinned_with_no_address():
    project = tomllib.loads((package.ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    pins = (package.ROOT / "requirements.txt").read_text(encoding="utf-8")
    for requirement in [*project["project"]["dependencies"], *project["dependency-groups"]["dev"]]:
        assert f"\n{Requirement(requirement).name}==" in pins
    assert "://" not in pins

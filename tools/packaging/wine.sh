#!/usr/bin/env bash
# Builds and smoke-tests the Windows executable on Linux, in dist/windows. Needs wine, micromamba, uv and xvfb-run.
set -euo pipefail
cd "$(dirname "$0")/../.."

python=$PWD/build/wine/python
export WINEPREFIX=$PWD/build/wine/prefix WINEDEBUG=-all PYTHONPATH=.
# Wine's own C runtime lacks functions that NumPy calls. The game needs neither Mono nor Gecko.
export WINEDLLOVERRIDES="ucrtbase=n,b;mscoree,mshtml="
export WINEPATH=Z:$python/Library/bin

if [ ! -d "$python" ]; then
    micromamba create --quiet --yes --prefix "$python" --platform win-64 --channel conda-forge python=3.12
    # Python's `platform` module would ask it for the system's version, which fails under Wine.
    rm "$python/DLLs/_wmi.pyd"
    # micromamba puts pip here, and Wine would take it for the standard library's `Lib`.
    rm -r "${python:?}/lib"
    wineboot --init
    wineserver --wait
    cp "$python/ucrtbase.dll" "$WINEPREFIX/drive_c/windows/system32"
fi
uv pip install --quiet --python-platform windows --python-version 3.12 --target "$python/Lib/site-packages" \
    --requirements requirements.txt

for tool in package smoke; do
    # Under Wine, Python starts with pipes as its standard streams, but not with files.
    true | xvfb-run --auto-servernum wine "$python/python.exe" "tools/$tool.py" --dist dist/windows 2>&1 | cat
done

#!/bin/sh
# Lists the game among this user's applications. Run it again after moving the folder.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
applications=${XDG_DATA_HOME:-$HOME/.local/share}/applications
mkdir -p "$applications"
{
    cat "$here/ddz.desktop"
    printf 'Path=%s\nIcon=%s/ddz.png\n' "$here" "$here"
} >"$applications/ddz.desktop"
echo "Wrote $applications/ddz.desktop"

#!/bin/sh
# Adds MedEval, where it stands now, to this user's application menu.
set -eu
folder=$(cd "$(dirname "$0")" && pwd)
menu="${XDG_DATA_HOME:-$HOME/.local/share}/applications"
mkdir -p "$menu"
sed "s|@FOLDER@|$(printf %s "$folder" | sed 's/[|&\\]/\\&/g')|" "$folder/medeval.desktop" >"$menu/medeval.desktop"
if command -v xdg-mime >/dev/null; then
    xdg-mime install --novendor "$folder/medeval.xml" || echo "Saved studies will not open by a double-click."
fi
echo "Added $menu/medeval.desktop"

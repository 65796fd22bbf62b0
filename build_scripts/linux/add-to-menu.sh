#!/bin/sh
# Adds MedEval, where it stands now, to this user's application menu.
set -eu
folder=$(cd "$(dirname "$0")" && pwd)
menu="${XDG_DATA_HOME:-$HOME/.local/share}/applications"
mkdir -p "$menu"
sed "s|@FOLDER@|$(printf %s "$folder" | sed 's/[|&\\]/\\&/g')|" "$folder/medeval.desktop" >"$menu/medeval.desktop"
echo "Added $menu/medeval.desktop"

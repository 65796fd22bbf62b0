"""Saved studies that a later or a broken program might have written."""

import json
import zipfile


def with_answer(saved, key, value, folder):
    """A copy of the saved study whose question has that value."""
    with zipfile.ZipFile(saved) as archive:
        entries = {name: archive.read(name) for name in archive.namelist()}
    described = json.loads(entries["study.json"])
    described["question"][key] = value
    with zipfile.ZipFile(folder / "damaged.medeval", "w") as archive:
        for name, content in (entries | {"study.json": json.dumps(described)}).items():
            archive.writestr(name, content)
    return folder / "damaged.medeval"

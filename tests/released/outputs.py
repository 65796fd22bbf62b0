"""All that a study's command gives, as plain data. `python -m tests.released.outputs` records it as the snapshots.

The order of notices, of the lines under "To repeat" and of the sheets is no promise, so those are sorted.
"""

import contextlib
import io
import json
import math
import re
import shutil
import tempfile
from pathlib import Path

import pypdf
import python_calamine

from medeval_gui import __version__, api
from medeval_gui.cli import main
from tests.released.studies import HERE, STUDIES, words_of

_ALSO_FOR_A_COMMITTEE = ("plain", "three_models")
_UNORDERED_SHEETS = ("Notices", "Choices", "注意事項", "設定")
_UNORDERED_SECTIONS = {
    "Why the notices matter": "Methods",
    "To repeat this evaluation": "Reporting checklist (STARD 2015)",
    "注意事項的說明": "方法",
    "重現這次評估所需的資訊": "報告檢核表（STARD 2015）",
}


def outputs(name, folder):
    """Runs it in a folder that has the tables, after the study that it applies."""
    words = words_of(name)
    if words[1].endswith(".medeval") and not (folder / words[1]).exists():
        outputs(Path(words[1]).stem, folder)
    if words[0] == "evaluate" and not words[1].endswith(".medeval"):  # the sections that a report had at first
        words += ["--report=full", *(["--omit=threshold"] if "--all-findings" in words else [])]
    kinds = {"evaluate": ("pdf", "xlsx", "save"), "counts": ("pdf", "xlsx"), "plan": ()}[words[0]]
    files = {kind: folder / f"{name}.{kind.replace('save', 'medeval')}" for kind in ("json", *kinds)}
    with contextlib.chdir(folder), contextlib.redirect_stdout(io.StringIO()) as printed:
        status = main([*words, *(f"--{kind}={path}" for kind, path in files.items())])
    found = {"status": status, "json": document(json.loads(files["json"].read_bytes()))}
    if name != "omitted":  # `--omit` concerns the report alone, which test_outputs_agree.py holds
        found["summary"] = printed.getvalue().replace(__version__, "VERSION").splitlines()
    if name in _ALSO_FOR_A_COMMITTEE:
        api.evaluate(files["save"], report="committee", pdf=folder / "committee.pdf")
        found["committee"] = report_lines(folder / "committee.pdf")
    return found | ({"workbook": _sheets(files["xlsx"]), "report": report_lines(files["pdf"])} if kinds else {})


def document(result):
    notices = sorted(result.get("notices", ()), key=lambda notice: json.dumps(notice, sort_keys=True))
    paragraph = {"paragraph": result["paragraph"].replace(__version__, "VERSION")} if "paragraph" in result else {}
    return result | {"version": None, "notices": notices} | paragraph


def differences(found, expected, path=""):
    """Yields the place of each value that is missing or differs. A key that was added is no difference."""
    if isinstance(expected, dict) and isinstance(found, dict):
        for key, value in expected.items():
            yield from differences(found[key], value, f"{path}/{key}") if key in found else [f"{path}/{key} is missing"]
    elif isinstance(expected, list) and isinstance(found, list) and len(found) == len(expected):
        for index, pair in enumerate(zip(found, expected, strict=True)):
            yield from differences(*pair, f"{path}/{index}")
    elif isinstance(expected, list) and isinstance(found, list):
        yield f"{path} has {[x for x in found if x not in expected]} for {[x for x in expected if x not in found]}"
    elif not (
        math.isclose(found, expected, abs_tol=1e-12) if {type(found), type(expected)} == {float} else found == expected
    ):
        yield f"{path} is {found!r} and was {expected!r}"


def folder_of_tables(parent):
    return Path(shutil.copytree(HERE / "tables", Path(parent) / "tables"))


def report_lines(path):
    text = "\n".join(page.extract_text() for page in pypdf.PdfReader(path).pages).replace(__version__, "VERSION")
    lines = [" ".join(line.split()) for line in re.sub(r"\d{4}-\d\d-\d\d( [\d:+-]+)?", "DATE", text).splitlines()]
    lines = [line for line in lines if not line.startswith("DATE · MedEval VERSION")]  # the foot of each page
    for first, following in _UNORDERED_SECTIONS.items():
        if first in lines:
            start = lines.index(first) + 1
            end = lines.index(following, start) if following in lines[start:] else len(lines)
            lines[start:end] = sorted(lines[start:end])
    return lines


def _sheets(path):
    book = python_calamine.CalamineWorkbook.from_path(path)
    found = {name: book.get_sheet_by_name(name).to_python() for name in book.sheet_names}
    return {name: sorted(rows, key=str) if name in _UNORDERED_SHEETS else rows for name, rows in found.items()}


def written(value, depth=0):
    """JSON with a line for each row, sentence or estimate, so that a change can be read."""
    parts = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    if not any(isinstance(part, dict | list) for part in parts) and (depth > 1 or not parts):
        return json.dumps(value, ensure_ascii=False)
    names = (
        [f"{json.dumps(key, ensure_ascii=False)}: " for key in value] if isinstance(value, dict) else [""] * len(value)
    )
    inner = ",\n".join(
        " " * (depth + 1) + name + written(part, depth + 1) for name, part in zip(names, parts, strict=True)
    )
    return ("{{\n{}}}" if isinstance(value, dict) else "[\n{}]").format(inner)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        tables = folder_of_tables(scratch)
        for study in STUDIES:
            (HERE / "snapshots" / f"{study}.json").write_text(written(outputs(study, tables)) + "\n", encoding="utf-8")

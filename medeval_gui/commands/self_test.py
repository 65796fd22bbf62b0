"""`medeval self-test`: checks an installed copy, through the same code that does real work.

Intervals of 81 / 263: Newcombe RG (1998), Stat Med 17:857-872, which R's prop.test and binom.test reproduce.
The ratings and their AUC: Hanley JA, McNeil BJ (1982), Radiology 143:29-36. Their DeLong interval: pROC 1.18.0.
Two neurologists' diagnoses of 149 patients, and their kappa: Landis JR, Koch GG (1977), Biometrics 33:159-174.
"""

import argparse
import importlib
import io
import platform
import tempfile
from collections.abc import Callable
from dataclasses import astuple
from datetime import datetime
from pathlib import Path

from medeval_gui import __version__
from medeval_gui.bundled import resource
from medeval_gui.commands.agreement import compared
from medeval_gui.commands.counts import counted
from medeval_gui.commands.delivery import DONE, FAULT, deliver
from medeval_gui.commands.evaluate import evaluated
from medeval_gui.commands.grammar import add_options
from medeval_gui.export.atomic import write_files
from medeval_gui.export.figures import all_figures, figure_bytes
from medeval_gui.export.fonts import printable
from medeval_gui.export.outputs import Wanted
from medeval_gui.export.pdf import pdf_bytes, typeset
from medeval_gui.options import Given, options_of
from medeval_gui.present.figures import colours
from medeval_gui.present.words.wording import LANGUAGES, Wording
from medeval_gui.problems import Problem
from medeval_gui.report.self_test_record import Check, Record, record_pages, record_text
from medeval_gui.stats.estimate import Estimate
from medeval_gui.study.examples import FIFTEEN_PATIENTS
from medeval_gui.study.overview import Overview
from medeval_gui.study.report_settings import FigureStyle

PURPOSE = "check this installation against published answers"
_RATINGS = {"陽性": (3, 2, 2, 11, 33), "陰性": (33, 6, 6, 11, 2)}
_DIAGNOSES = ((38, 5, 0, 1), (33, 11, 3, 0), (10, 14, 5, 6), (3, 7, 3, 10))
_LIBRARIES = ("numpy", "scipy", "pandas", "pyarrow", "matplotlib", "PySide6", "pyqtgraph", "typst", "docx")


def declare(parser: argparse.ArgumentParser) -> None:
    add_options(parser, [each for each in options_of(Wanted) if each.name in ("json", "pdf")])


def run(given: Given, say: Wording) -> int:
    record = run_self_test()
    files = [(given["pdf"], lambda: typeset(record_pages(record, say), datetime.fromisoformat(record["date"])))]
    deliver(given, dict(record), record_text(record, say), files)
    return DONE if record["passed"] else FAULT


def run_self_test() -> Record:
    with tempfile.TemporaryDirectory(prefix="medeval-self-test-") as name:
        folder = Path(name)

        def ratings() -> Overview:
            rows = (
                f"{truth},{at}\n" * cases for truth, counts in _RATINGS.items() for at, cases in enumerate(counts, 1)
            )
            (folder / "ratings.csv").write_bytes(("診斷,評分\n" + "".join(rows)).encode("cp950"))
            return _evaluated(folder / "ratings.csv", "診斷", "評分", "4")

        def fifteen(name: str) -> Overview:
            return _evaluated(resource("self_test", name), "truth", "score", "0.5")

        checks = [
            _check("wilson", "0.2553, 0.3662", lambda: _proportion("wilson")),
            _check("exact", "0.2527, 0.3676", lambda: _proportion("exact")),
            _check("wald", "0.2522, 0.3638", lambda: _proportion("wald")),
            _check("auc", "0.893", lambda: f"{ratings().models[0].measures['auc'].value:.3f}"),
            _check("delong", "0.8330, 0.9534", lambda: _bounds(ratings().models[0].measures["auc"])),
            _check("kappa", "0.208", lambda: _kappa(folder)),
            _check("sampled", "0.84, 0.74", lambda: _corrected(folder)),
            _check("big5", "44, 7, 13, 45", lambda: _matrix(ratings())),  # ratings of 4 and 5, counted above
            _check("workbook", "6, 1, 2, 6", lambda: _matrix(fifteen("fifteen.xlsx"))),  # counted in the example
            _check("spss", "6, 1, 2, 6", lambda: _matrix(fifteen("fifteen.sav"))),
            _check("window", f"{colours.DISEASED}, {colours.HEALTHY}", lambda: _window(folder)),
            _check("actions", "OK", lambda: _actions(folder)),
            _check("pdf", "PDF/A, PDF/A", lambda: ", ".join(_pdf(ratings(), code, folder) for code in LANGUAGES)),
            _check("word", "A4, A4", lambda: ", ".join(_word(ratings(), code) for code in LANGUAGES)),
            _check("symbols", "SpO₂ 10⁶", lambda: printable("SpO₂ 10⁶")),
            _check("figure", "TIFF, 300 dpi", lambda: _figure(ratings())),
        ]
    return Record(
        schema=1,
        version=__version__,
        date=datetime.now().astimezone().isoformat(timespec="seconds"),
        computer=platform.node(),
        system=platform.platform(),
        libraries={"Python": platform.python_version()} | {name: _version(name) for name in _LIBRARIES},
        checks=checks,
        passed=all(check["passed"] for check in checks),
    )


def _evaluated(table: Path, truth: str, score: str, threshold: str) -> Overview:
    return evaluated({"table": [table], "truth": truth, "score": [score], "threshold": [threshold], "auc_ci": "delong"})


def _corrected(folder: Path) -> str:
    (path := folder / "scans.csv").write_text("scan,disease,cases\n1,1,231\n1,0,32\n1,,166\n0,1,27\n0,0,54\n0,,140\n")
    given = {"table": [path], "truth": "disease", "score": ["scan"], "count": "cases", "sampled_by": ["scan"]}
    found = evaluated(given).models[0].measures
    return ", ".join(f"{found[key].value:.2f}" for key in ("sensitivity", "specificity"))


def _check(name: str, expected: str, measure: Callable[[], str]) -> Check:
    found = _attempt(measure)
    return Check(check=name, expected=expected, found=found, passed=found == expected)


def _attempt(measure: Callable[[], str]) -> str:
    """Return what it finds, or its error: a broken copy must still give its record. No patient's data are here."""
    try:
        return measure()
    except Exception as error:
        return error.code if isinstance(error, Problem) else f"{type(error).__name__}: {error}"[:200]


def _version(library: str) -> str:
    return _attempt(lambda: str(importlib.import_module(library).__version__))


def _bounds(estimate: Estimate) -> str:
    return f"{estimate.lower:.4f}, {estimate.upper:.4f}"


def _proportion(method: str) -> str:
    return _bounds(counted({"tp": 81, "fn": 263 - 81, "fp": 1, "tn": 1, "ci": method}).measures["sensitivity"])


def _kappa(folder: Path) -> str:
    rows = (f"{a},{b},{cases}\n" for a, counts in enumerate(_DIAGNOSES) for b, cases in enumerate(counts))
    (table := folder / "diagnoses.csv").write_text("first,second,cases\n" + "".join(rows), encoding="utf-8")
    rated = compared({"table": [table], "rater": ["first", "second"], "count": "cases"})
    return f"{rated.compared.agreement.measures['kappa'].value:.3f}"


def _matrix(study: Overview) -> str:
    return ", ".join(map(str, astuple(study.models[0].counts)))


def _window(folder: Path) -> str:
    from medeval_gui.ui.self_test.window_check import colours_drawn

    return ", ".join(colours_drawn(FIFTEEN_PATIENTS, [(0.95, 1), (0.06, -1)], folder))


def _actions(folder: Path) -> str:
    from medeval_gui.ui.self_test.action_check import do_actions

    do_actions(folder)
    return "OK"


def _pdf(study: Overview, language: str, folder: Path) -> str:
    path = folder / "report.pdf"
    write_files({path: pdf_bytes(study, Wording(language))})
    written = path.read_bytes()
    whole = written.startswith(b"%PDF-") and written.rstrip().endswith(b"%%EOF")
    return "PDF/A" if whole and b"pdfaid:part" in written and b"NotoSansCJK" in written else "?"


def _word(study: Overview, language: str) -> str:
    import docx

    from medeval_gui.export.word import docx_bytes

    file = docx.Document(io.BytesIO(docx_bytes(study, Wording(language))))
    (page,) = file.sections
    is_a4 = [round(side.mm) for side in (page.page_width, page.page_height) if side] == [210, 297]
    is_whole = "評分" in file.paragraphs[0].text and file.tables and file.inline_shapes
    return "A4" if is_a4 and is_whole else "?"


def _figure(study: Overview) -> str:
    from PIL import Image

    picture = Image.open(io.BytesIO(figure_bytes(all_figures(study, Wording())[0], "tiff", 300, FigureStyle())))
    return f"{picture.format}, {float(picture.info['dpi'][0]):.0f} dpi"

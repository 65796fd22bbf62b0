"""What holds for every analysis, so that one can be added or removed by its folder and its line."""

import importlib
import pkgutil
from dataclasses import dataclass

import pytest

from medeval_gui import analyses, api
from medeval_gui.analyses.catalogue import ANALYSES, SETTINGS
from medeval_gui.bundled import manual
from medeval_gui.commands import evaluate
from medeval_gui.options import flag, option, options_of, read_options
from medeval_gui.present.words.notice_texts import TEXTS
from medeval_gui.present.words.notices import NoticeKind
from medeval_gui.report.methods import METHODS
from medeval_gui.study.examples import FIFTEEN_PATIENTS


def test_every_folder_is_listed_once():
    of_no_evaluation = ("planning", "monitoring", "readers", "classes")
    folders = [each.name for each in pkgutil.iter_modules(analyses.__path__) if each.ispkg]
    folders = [name for name in folders if name not in of_no_evaluation]
    assert sorted(kind.__module__.split(".")[2] for kind in ANALYSES) == sorted(folders)


def test_settings_have_defaults_and_nothing_shares_a_name():
    assert all(not kind().columns() for kind in SETTINGS)
    for names in ([kind.NAME for kind in ANALYSES if kind.NAME], [each.name for each in evaluate.OPTIONS]):
        assert len(names) == len(set(names))
    assert all(METHODS[key] is method for kind in ANALYSES for key, method in kind.METHODS.items())


def test_every_option_and_notice_is_in_the_docs():
    modules = (
        importlib.import_module(each.name) for each in pkgutil.walk_packages(analyses.__path__, "medeval_gui.analyses.")
    )
    codes = {each.code for module in modules for each in vars(module).values() if isinstance(each, NoticeKind)}
    commands, methods = (manual(page).read_text(encoding="utf-8") for page in ("command-line.md", "methods.md"))
    assert [
        each.name
        for each in evaluate.OPTIONS
        if f"`{flag(each.name)}" not in commands and f" {flag(each.name)}" not in commands
    ] == []
    assert "small_groups" in codes and [code for code in (*codes, *TEXTS) if f"`{code}`" not in methods] == []


def test_one_declaration_gives_the_flag_the_keyword_and_their_checks(medeval, monkeypatch):
    @dataclass(frozen=True)
    class Added:
        grey_zone: float | None = option("WIDTH", "an option of some later analysis", needs="prevalence")

    monkeypatch.setattr(evaluate, "OPTIONS", options := [*evaluate.OPTIONS, *options_of(Added)])
    monkeypatch.setattr(api, "OPTIONS", options)
    words = ("evaluate", FIFTEEN_PATIENTS, "--truth", "truth", "--score", "score", "--grey-zone", "5%")
    assert "--grey-zone needs --prevalence" in medeval(*words)[2] and medeval(*words, "--prevalence", 0.1)[0] == 0
    with pytest.raises(api.InputError, match=r"^grey_zone takes"):
        api.evaluate(FIFTEEN_PATIENTS, truth="truth", score="score", grey_zone=[1])
    assert read_options(Added, {"grey_zone": "5%"}) == Added(0.05)

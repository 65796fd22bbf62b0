"""The invented tables that ship with the program, and the studies that show each job on them."""

import hashlib
from dataclasses import replace
from datetime import date
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from medeval_gui.bundled import resource
from medeval_gui.cache import Cache
from medeval_gui.results.context import Goal
from medeval_gui.results.threshold import Origin, Threshold
from medeval_gui.study.new_data import carried
from medeval_gui.study.new_table import Answers
from medeval_gui.study.other_tables import study_of_files
from medeval_gui.study.overview import overview_of
from medeval_gui.study.question import Accuracy, Finding, Model
from medeval_gui.study.study import Study, new_study, with_pairs
from medeval_gui.tables.read.files import read_table
from medeval_gui.tables.read.many import read_all
from medeval_gui.tables.read.places import sources_in
from medeval_gui.tables.roles.groups import Grouping
from medeval_gui.tables.roles.pairs import propose_pairs
from medeval_gui.tables.roles.scores import Score
from medeval_gui.tables.roles.truth import Truth
from medeval_gui.tables.table import Source

if TYPE_CHECKING:
    from medeval_gui.study.classes.study import ClassStudy
    from medeval_gui.study.monitoring.study import MonitoringStudy
    from medeval_gui.study.readers.study import ReaderStudy

FIFTEEN_PATIENTS, CHEST_XRAY, NEXT_YEAR, PRODUCTS, FINDINGS, UNVERIFIED, MONITORED = _TABLES = tuple(
    resource("examples", f"invented_{name}.csv")
    for name in (
        "fifteen_patients",
        "chest_xray",
        "chest_xray_next_year",
        "products",
        "findings",
        "unverified",
        "chest_xray_log",
    )
)
READER_STUDY = resource("examples", "invented_reader_study.csv")
GRADES = resource("examples", "invented_retinopathy.csv")
RAW_EXPORTS = resource("examples", "invented_raw_exports")


def is_invented(source: Source) -> bool:
    """Return whether it is one of them by its content, so that a copy under another name is still labelled."""
    return source.sha256 in _digests()


def is_invented_log(study: "MonitoringStudy") -> bool:
    """Return whether all of its files are, but for reviews, which bring no cases."""
    files = [each for addition in study.additions if not addition.review for each in addition.files]
    return bool(files) and all(map(is_invented, files))


def example_study(path: Path, truth: str, *models: Model) -> Study:
    return new_study(read_table(path), Accuracy((Finding(Truth(truth), models),)))


def two_products() -> Study:
    products = (Model(Score(column)) for column in ("product_A", "product_B"))
    return example_study(PRODUCTS, "TB_culture", *products, Model(Score("radiologist"), is_comparator=True))


def four_findings() -> Study:
    table = read_table(FINDINGS)
    return with_pairs(new_study(table, Accuracy()), propose_pairs(table, None).pairs)


def without_a_truth() -> Study:
    return new_study(read_table(UNVERIFIED), Accuracy((Finding(None, (Model(Score("AI_score")),)),)))


def raw_exports() -> Study:
    return study_of_files(read_all(sources_in([RAW_EXPORTS])), Accuracy())


def a_year_later() -> Study:
    then = overview_of(example_study(CHEST_XRAY, "pneumonia_on_CT", Model(Score("AI_score"))), Cache())
    return carried(then, CHEST_XRAY.name, None, [read_table(NEXT_YEAR)], Answers())


def changing_scanner(event: str) -> "MonitoringStudy":
    """Return 18 months of a model in use, of which 12 are its baseline. `event` words the update of a scanner."""
    from medeval_gui.study.monitoring.editing import with_event, with_goals
    from medeval_gui.study.monitoring.question import Event
    from medeval_gui.study.monitoring.starting import Setup, from_log

    log = example_study(MONITORED, "pneumonia", Model(Score("AI_score")))
    mixes = Grouping("scanner"), Grouping("ward")
    study = from_log(log, Setup("exam_date", id_columns=("accession",), groups=mixes, thresholds=("0.4",)))
    return with_event(with_goals(study, 0, [Goal("sensitivity", 0.85)]), Event(date(2025, 3, 10), event))


def eight_doctors() -> "ReaderStudy":
    """Return the reader study as it is proposed, with ratings of 3 or more as positive."""
    from medeval_gui.study.readers.proposal import as_reader_study

    study = as_reader_study(new_study(read_table(READER_STUDY), Accuracy()))
    return study.asking(threshold=Threshold(3, Origin.GIVEN), model_threshold=Threshold(0.5, Origin.GIVEN))


def five_grades() -> "ClassStudy":
    """Return the study as it is proposed, with its grades in order and its cameras as subgroups."""
    from medeval_gui.study.classes.proposal import as_class_study

    study = as_class_study(new_study(read_table(GRADES), Accuracy()))
    newer, older = study.question.roles.models
    study = study.with_roles(models=(replace(newer, name="new_model"), older))
    return study.with_roles(is_ordered=True).asking(is_confirmed=True, groups=(Grouping("camera"),))


@cache
def _digests() -> set[str]:
    return {
        hashlib.sha256(path.read_bytes()).hexdigest()
        for path in (*_TABLES, READER_STUDY, GRADES, *RAW_EXPORTS.glob("*.csv"))
    }

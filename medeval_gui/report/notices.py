"""All notices of a finding, gathered from its data, its models and its analyses."""

from medeval_gui.analyses.catalogue import ANALYSES, all_analyses
from medeval_gui.analyses.change.differences import fall_of
from medeval_gui.present.words.notices import notice_text
from medeval_gui.present.words.problems import problem_text
from medeval_gui.present.words.wording import Wording
from medeval_gui.problems import Notice
from medeval_gui.results.result import ModelResult, Result
from medeval_gui.study.evaluation import Evaluation


def notices_for(evaluation: Evaluation, model: ModelResult) -> list[Notice]:
    """Return those of a model's own page, the most serious first: a fall before all, then what biases every measure."""
    notices = (*evaluation.notices, *model.notices)
    biasing = [*model.scored.selection, *(notice for notice in model.notices if notice.code == "auc_below_half")]
    ordered = sorted(notices, key=lambda notice: (notice.severity, notice not in biasing))
    return [*fall_of(evaluation, model), *ordered]


def all_notices(evaluation: Evaluation) -> list[tuple[Notice, str | None]]:
    """Return each with the name of the model that it concerns, if only one."""
    kinds = (kind for kind in ANALYSES if kind.applies(evaluation.study))
    shared = (notice for kind in kinds for notice in kind.shared_notices(evaluation))
    own = [(notice, each.model.scored.name) for each in all_analyses(evaluation) for notice in each.notices()]
    return [*own, *((notice, None) for notice in (*evaluation.notices, *shared))]


def notice_lines(source: Evaluation | Result, say: Wording) -> list[tuple[str, str, str | None]]:
    """Return the code, the text and the model of each notice, the most serious first, and then of each obstacle."""
    notices = [(each, None) for each in source.notices] if isinstance(source, Result) else all_notices(source)
    notices.sort(key=lambda pair: pair[0].severity)
    lines = [(each.code, notice_text(each, say), name) for each, name in notices]
    for analysis in () if isinstance(source, Result) else all_analyses(source):
        if problem := analysis.obstacle():
            lines.append((problem.code, problem_text(problem, say), analysis.model.scored.name))
    return lines

"""The analyses, in the order in which every output has them."""

from concurrent.futures import ThreadPoolExecutor

from medeval_gui.analyses.accuracy.analysis import AccuracyAnalysis
from medeval_gui.analyses.agreement.analysis import AgreementAnalysis
from medeval_gui.analyses.analysis import Analysis
from medeval_gui.analyses.areas.analysis import AreaAnalysis
from medeval_gui.analyses.calibration.analysis import CalibrationAnalysis
from medeval_gui.analyses.change.analysis import ChangeAnalysis
from medeval_gui.analyses.comparison.analysis import ComparisonAnalysis
from medeval_gui.analyses.prevalence.analysis import PrevalenceAnalysis
from medeval_gui.analyses.review.analysis import ReviewAnalysis
from medeval_gui.analyses.sampling.analysis import SamplingAnalysis
from medeval_gui.analyses.subgroups.analysis import SubgroupAnalysis
from medeval_gui.analyses.threshold.analysis import ThresholdAnalysis
from medeval_gui.analyses.time.analysis import TimeAnalysis
from medeval_gui.analyses.unscored.analysis import UnscoredAnalysis
from medeval_gui.analyses.zones.analysis import ZoneAnalysis
from medeval_gui.present.figures.distribution import Views
from medeval_gui.problems import Progress, no_progress, within
from medeval_gui.results.split import MANY_ROWS
from medeval_gui.study.evaluation import Evaluation, completed

ANALYSES: tuple[type[Analysis], ...] = (
    AccuracyAnalysis,
    SamplingAnalysis,
    ReviewAnalysis,
    ThresholdAnalysis,
    PrevalenceAnalysis,
    UnscoredAnalysis,
    ComparisonAnalysis,
    ZoneAnalysis,
    ChangeAnalysis,
    TimeAnalysis,
    SubgroupAnalysis,
    CalibrationAnalysis,
    AreaAnalysis,
    AgreementAnalysis,
)
SETTINGS = tuple(kind.SETTINGS for kind in ANALYSES if kind.SETTINGS)


def analyses_of(evaluation: Evaluation, index: int | None, views: Views | None = None) -> list[Analysis]:
    """Return those that apply to this model or, with `None`, to the finding's models together."""
    kinds = (kind for kind in ANALYSES if kind.IS_OF_ALL_MODELS is (index is None) and kind.applies(evaluation.study))
    return [kind(evaluation, index or 0, views) for kind in kinds]


def all_analyses(evaluation: Evaluation) -> list[Analysis]:
    return [each for index in (None, *range(len(evaluation.models))) for each in analyses_of(evaluation, index)]


def finished(evaluation: Evaluation, progress: Progress = no_progress) -> Evaluation:
    """Return the evaluation with all that its study asks for computed, so that any output finds it ready."""
    evaluation = completed(evaluation, within(progress, 0, 2))
    analyses = all_analyses(evaluation)
    shares = [0.0] * len(analyses)

    def compute(place: int) -> None:
        def own_progress(share: float) -> None:
            shares[place] = share
            within(progress, 1, 2)(sum(shares) / len(shares))

        analyses[place].compute(own_progress)
        shares[place] = 1.0

    with ThreadPoolExecutor(2) as pool:
        each = pool.map if len(evaluation.table) >= MANY_ROWS else map
        list(each(compute, range(len(analyses))))
    return evaluation

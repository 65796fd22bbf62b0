"""Calibration: its setting and option, and its part of every output."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Self

from medeval_gui.analyses.analysis import Analysis, Requested
from medeval_gui.analyses.calibration.fit import Calibration, calibrate, obstacle
from medeval_gui.analyses.calibration.section import (
    DECISION_THRESHOLDS,
    calibration_section,
    calibrations_section,
    decision_curve,
)
from medeval_gui.options import option
from medeval_gui.present.blocks import Block, Heading, Note
from medeval_gui.present.json_values import Json, estimate_json, estimates_json
from medeval_gui.present.sheet_rows import SheetRows, estimate_rows
from medeval_gui.present.words.method_texts import Method
from medeval_gui.present.words.problems import problem_text
from medeval_gui.present.words.wording import Wording, later
from medeval_gui.problems import Notice, Problem, Progress, no_progress
from medeval_gui.results.context import Context
from medeval_gui.results.measures import Intervals
from medeval_gui.study.evaluation import Prepared
from medeval_gui.study.overview import Overview
from medeval_gui.study.study import Study

_COX = "Cox DR. Two further applications of a model for binary regression. Biometrika 1958;45:562–565."
_VICKERS = (
    "Vickers AJ, Elkin EB. Decision curve analysis: a novel method for evaluating prediction models. "
    "Med Decis Making 2006;26:565–574."
)
METHODS = {
    "calibration": Method(
        "The calibration slope, and the intercept with the slope held at 1, come from logistic regression on the "
        "logit of the score {source}.",
        _COX,
    ),
    "calibration_slope": Method(
        "The calibration slope comes from logistic regression on the logit of the score {source}.", _COX
    ),
    "smooth_curve": Method("The smooth calibration curve is such a regression on a natural cubic spline."),
    "calibration_means": Method(
        "Observed / expected has a t interval on the log scale, and the Brier score one on the logit scale."
    ),
    "calibration_clustered": Method("The variances of the calibration measures were taken over patients."),
    "calibration_weighted": Method(
        "All calibration measures use the sampling weights. Their limits follow from the linearised variance, widened "
        "by the unseen case that would move each most."
    ),
    "net_benefit_weighted": Method(
        "Net benefit weighs a false positive by the odds of the threshold {source}; its interval is recovered from "
        "those of the weighted shares of true and false positives.",
        _VICKERS,
    ),
    "reweighted": Method("For calibration and net benefit, each class was weighted to the stated prevalence."),
    "net_benefit": Method(
        "Net benefit weighs a false positive by the odds of the threshold {source}; its interval is recovered from "
        "Wilson's intervals of the shares of true and false positives.",
        _VICKERS,
    ),
}


class CalibrationSettings(Requested, frozen=True, tag="calibration"):
    pass


@dataclass(frozen=True)
class CalibrationOptions:
    include: Sequence[str]
    calibration: bool = option("", "the scores are probabilities: add calibration and net benefit")

    def settings(self, overview: Overview) -> CalibrationSettings:
        """Return them, unless `--calibration` is given and no model can be calibrated."""
        obstacles = list(filter(None, map(obstacle, overview.models)))
        if self.calibration and len(obstacles) == len(overview.models):
            raise obstacles[0]
        asked = self.calibration or CalibrationAnalysis.NAME in self.include
        return CalibrationSettings(asked or CalibrationAnalysis.applies(overview.study))


class CalibrationAnalysis(Analysis):
    NAME, TITLE, METHODS = "calibration", later("Calibration"), METHODS
    SETTINGS, OPTIONS = CalibrationSettings, CalibrationOptions

    @classmethod
    def applies(cls, study: Study) -> bool:
        return study.question.settings(CalibrationSettings).wanted

    def obstacle(self) -> Problem | None:
        return obstacle(self.model)

    def compute(self, progress: Progress = no_progress) -> Calibration | None:
        """Return the fit, unless there is an obstacle."""
        model, prepared = self.model, self.evaluation.prepared
        if self.obstacle():
            return None
        design = replace(model.context, goals=())
        return model.scored.cache.get(_fit, prepared, self.index, model.intervals, design, progress=progress)

    def notices(self) -> Iterable[Notice]:
        return fit.notices if (fit := self.compute()) else ()

    def section(self, say: Wording) -> list[Block]:
        if problem := self.obstacle():
            return [Heading(say("Calibration")), Note(problem_text(problem, say))]
        return calibration_section(self.model, fit, say) if (fit := self.compute()) else []

    @classmethod
    def side_by_side(cls, of_each: Sequence[Self], say: Wording) -> list[Block]:
        fits = [(each.model, fit) for each in of_each if (fit := each.compute())]
        obstacles = [Note(problem_text(problem, say)) for each in of_each if (problem := each.obstacle())]
        return [
            Heading(say("Calibration")),
            *dict.fromkeys(obstacles),
            *(calibrations_section(fits, say) if fits else []),
        ]

    def own_pages(self, say: Wording) -> list[Block]:
        return decision_curve(self.model, fit, say) if (fit := self.compute()) else []

    def section_methods(self) -> Iterable[str]:
        if not (fit := self.compute()):
            return ()
        given = {name for name, estimate in fit.measures_at(self.model).items() if estimate.lower is not None}
        uses = {
            "calibration": "intercept" in given,
            "calibration_slope": "slope" in given and "intercept" not in given,
            "smooth_curve": fit.curve,
            "calibration_means": given & {"observed_expected", "brier"} and not self.model.is_weighted,
            "calibration_weighted": self.model.is_weighted,
            "calibration_clustered": self.model.scored.clusters,
            "reweighted": fit.prevalence,
            "net_benefit_weighted" if self.model.is_weighted else "net_benefit": "net_benefit" in given,
        }
        return [method for method, applies in uses.items() if applies]

    def json(self) -> Json:
        if not (fit := self.compute()):
            return {}
        points = [{"predicted": predicted, "observed": estimate_json(share)} for predicted, share in fit.points]
        return {"calibration": estimates_json(fit.measures_at(self.model)) | {"points": points}}

    def sheet_rows(self, say: Wording) -> SheetRows:
        model = self.model
        if not (fit := self.compute()):
            return
        yield from ((say("Calibration"), row) for row in estimate_rows(fit.measures_at(model), model, say))
        for predicted, share in fit.points:
            (row,) = estimate_rows({"prevalence": share}, model, say)
            yield say("Calibration groups"), {say("Predicted probability"): predicted, **row}
        if not model.context.lacks_prevalence:
            head = (say("Risk at which one would act"), say("Net benefit"), say("Treat all"))
            for values in zip(DECISION_THRESHOLDS, *fit.decision_curve(model, DECISION_THRESHOLDS), strict=True):
                yield say("Decision curve"), dict(zip(head, map(float, values), strict=True))


def _fit(prepared: Prepared, index: int, intervals: Intervals, context: Context, progress: Progress) -> Calibration:
    return calibrate(prepared.scored[index], prepared.rows(index), intervals, context, progress)

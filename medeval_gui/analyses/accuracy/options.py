"""The options that ask how accurate some scores are, and the question that they make."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal

from medeval_gui.cache import Cache
from medeval_gui.options import flag, for_each_score, one_of, option
from medeval_gui.problems import Problem
from medeval_gui.results.context import Context, Goal
from medeval_gui.results.measures import Intervals
from medeval_gui.results.threshold import Origin, Threshold
from medeval_gui.stats.auc import AucMethod
from medeval_gui.stats.proportion import ProportionMethod
from medeval_gui.stats.ranking import Rule
from medeval_gui.stats.threshold_search import Aim, Search
from medeval_gui.study.evaluation import typed_threshold
from medeval_gui.study.overview import naming, prepared_in
from medeval_gui.study.question import Accuracy, Finding, Model
from medeval_gui.study.study import Study
from medeval_gui.tables.cells.categories import categories, category_key
from medeval_gui.tables.cells.numbers import DecimalMark, is_bare_number, typed_number
from medeval_gui.tables.roles.pairs import propose_pairs
from medeval_gui.tables.roles.scores import Score
from medeval_gui.tables.roles.truth import Truth
from medeval_gui.tables.table import Table


@dataclass(frozen=True)
class DesignOptions:
    """Those that four counts have too."""

    ci: ProportionMethod | None = option("", "intervals of proportions (default: wilson)")
    level: float | None = option("L", "confidence level (default: 0.95)")
    prevalence: Sequence[str] = option("P", "also give PPV and NPV at this prevalence")
    goal: Sequence[str] = option(
        "METRIC=P", "met if the lower limit is at least P; else exit 3. FINDING:METRIC=P is for one finding"
    )
    case_control: bool = option("", "the sample's prevalence was set by its design")
    agreement: bool = option("", "the truth column is another test, not a reference standard")

    @property
    def intervals(self) -> Intervals:
        return Intervals(Intervals.level if self.level is None else self.level, self.ci or Intervals.proportions)

    def context(self, prevalences: Sequence[str], goals: Sequence[str]) -> Context:
        """Return the design with these goals, and the last of these prevalences."""
        pairs = (goal.partition("=") for goal in goals)
        wanted = tuple(Goal(measure.strip().lower(), typed_number(minimum or measure)) for measure, _, minimum in pairs)
        stated = typed_number(prevalences[-1]) if prevalences else None
        return Context(stated, self.case_control, self.agreement, wanted)


@dataclass(frozen=True, kw_only=True)
class AccuracyOptions(DesignOptions):
    decimal: DecimalMark | None
    rule_out: Sequence[str]
    truth: str | None = option("COLUMN", "what was true")
    score: Sequence[str] = option(
        "COLUMN", "a model's score; repeat for several", needs="truth", excludes=["finding", "all_findings"]
    )
    finding: Sequence[str] = option(
        "TRUTH=SCORE", "in place of --score; TRUTH is a column or a --label-separator label", excludes=["all_findings"]
    )
    all_findings: bool = option("", "in place of --score: pair findings and scores by their names")
    positive: Sequence[str] = option(
        "VALUE", "a truth value that means diseased (default: a well-known pair such as 1/0)", with_data=True
    )
    negative: Sequence[str] = option(
        "VALUE", "a truth value that means healthy; with both named, others are left out", with_data=True
    )
    others: Literal["negative", "positive"] | None = option(
        "", "every value that is not --positive is negative, or every one that is not --negative is positive"
    )
    label_separator: str | None = option(
        "S", "a truth cell lists findings; it is diseased if it lists a --positive one", needs="truth"
    )
    score_order: Sequence[str] = option(
        "VALUE", "the values of a text score, from the lowest", excludes=["score_positive"], with_data=True
    )
    score_positive: Sequence[str] = option(
        "VALUE", "a text score's value that is a positive call", needs="score_negative", with_data=True
    )
    score_negative: Sequence[str] = option(
        "VALUE", "one that is a negative call; any other value is no result", needs="score_positive", with_data=True
    )
    text_is_missing: bool = option("", "leave out rows whose score is text", with_data=True)
    name: Sequence[str] = option("NAME", "a model's name in the results; once per score")
    unit: Sequence[str] = option("UNIT", "a score's unit; once, or once per score")
    threshold: Sequence[str] = option("T", "once, or once per score (default: Youden's best)")
    rule: Sequence[Rule] = option("", "positive where score >=, >, <= or < threshold (default: ge)")
    choose: str | None = option(
        "RULE", "youden, closest, sensitivity=P, specificity=P or cost=RATIO", excludes=["prespecified", "threshold"]
    )
    prespecified: str | None = option("SOURCE", "the thresholds were fixed beforehand, and where")
    auc_ci: AucMethod | None = option("", "DeLong's on the logit or plain scale, or resampled")
    roc_band: bool = option("", "a pointwise bootstrap band around the ROC curve")
    seed: int | None = option("N", "of all resampling (default: 1)")

    def bare_question(self) -> Accuracy:
        """Return the question without its findings. It needs no table, so a slip is told before a long read."""
        if self.others == "negative" and not self.positive:
            raise Problem("option_needed", first="--others", second="--positive")
        if self.others == "positive" and not self.negative:
            raise Problem("option_needed", first="--others", second="--negative")
        if self.others == "positive" and self.label_separator:
            raise Problem("options_conflict", first="--others positive", second="--label-separator")
        if not (self.score or self.finding or self.all_findings):
            raise Problem("option_needed", first="TABLE", second="--score" if self.truth else "--truth")
        if self.finding and self.truth and not self.label_separator:
            raise Problem("finding_needs_separator")
        if self.positive and self.label_separator and not self.score:
            raise Problem("options_conflict", first="--positive", second="--finding")
        if self.prespecified and not self.threshold and all("=" in text for text in self.rule_out):
            raise Problem("option_needed", first="--prespecified", second="--threshold")
        if self.prespecified is not None and not self.prespecified.strip():
            raise Problem("source_needed")
        seed = Intervals.seed if self.seed is None else self.seed
        intervals = replace(self.intervals, auc=self.auc_ci or Intervals.auc, band=self.roc_band, seed=seed)
        return Accuracy((Finding(),), intervals, self.case_control, self.agreement, by_finding=not self.score)

    def with_findings(self, study: Study, cache: Cache) -> Study:
        """Return the study with its findings, their models and thresholds. Scores that it sorts stay in the cache."""
        pairs = self.pairs(study.table)
        models = self.models([column for _, column in pairs], study.table)
        places = places_by_truth(pairs)

        def asked() -> Study:
            findings = [Finding(truth, tuple(models[place] for place in own)) for truth, own in places.items()]
            return study.asking(self.with_targets(study.question.with_findings(findings)))

        texts, unset = for_each_score(self.threshold, len(models), "--threshold"), asked()
        origin = Origin.DECLARED if self.prespecified else Origin.GIVEN
        for at, own in enumerate(places.values()):
            with naming(unset.question, at):
                for place, scored in zip(own, prepared_in(cache, unset.basis(at)).scored, strict=True):
                    if (text := texts[place]) is not None:
                        value, source = typed_threshold(text, scored, self.decimal).value, self.prespecified or ""
                        models[place] = replace(models[place], threshold=Threshold(value, origin, source))
        return asked()

    def ranked(self, score: Score, table: Table, scores: int) -> Score:
        """Return the score with the levels that are given. Among several, they are for those that hold their words."""
        calls = bool(self.score_positive)
        levels = (tuple(self.score_negative), tuple(self.score_positive)) if calls else tuple(zip(self.score_order))
        words = {category_key(text) for level in levels for text in level if not is_bare_number(text)}
        if levels and scores > 1:
            held = {value.key for value in categories(table.labelled(table.find(score.column))).values}
            levels = levels if words & held else ()
        return replace(score, levels=levels, text_is_missing=self.text_is_missing or calls) if levels else score

    def pairs(self, table: Table) -> list[tuple[Truth, str]]:
        """Return each score's column with its truth."""
        separator = self.label_separator or None
        truth = Truth(self.truth or "", tuple(self.positive), tuple(self.negative), separator=separator)
        truth = replace(truth, others_negative=self.others == "negative", others_positive=self.others == "positive")
        if self.all_findings:
            listing = replace(truth, column=table.find(truth.column)) if truth.column else None
            if not (proposed := propose_pairs(table, listing).pairs):
                raise Problem("no_pairs")
            in_column = partial(replace, truth, separator=None)
            truths = (each if each.separator else in_column(column=each.column) for each in proposed)
            return [(own, column) for own, columns in zip(truths, proposed.values(), strict=True) for column in columns]
        pairs = [(truth, column) for column in self.score]
        for name, column in (sides_of(text, table, "--finding") for text in self.finding):
            own = replace(truth, positive=(name,)) if separator else replace(truth, column=table.find(name))
            pairs.append((own, column))
        return pairs

    def models(self, columns: Sequence[str], table: Table) -> list[Model]:
        aim = None if self.choose is None else _aim(self.choose)
        scores = [self.ranked(Score(name, self.decimal, self.text_is_missing), table, len(columns)) for name in columns]
        each = (for_each_score(getattr(self, name), len(columns), flag(name)) for name in ("rule", "name", "unit"))
        return [
            Model(score, Rule(rule or Rule.GE), aim, name or "", unit or "")
            for score, rule, name, unit in zip(scores, *each, strict=True)
        ]

    def with_targets(self, question: Accuracy) -> Accuracy:
        """Return it with goals and prevalences. One that begins with `FINDING:` replaces the general one there."""
        keys = list(map(category_key, question.names))

        def meant_for(key: str, texts: Sequence[str], option: str) -> list[str]:
            parts = sorted((text.rpartition(":") for text in texts), key=lambda part: bool(part[0]))
            if unknown := [name for name, _, _ in parts if name and category_key(name) not in keys]:
                raise Problem("unknown_choice", text=unknown[0], option=option, choices=question.names)
            return [text for name, _, text in parts if category_key(name) in ("", key)]

        findings = []
        for key, finding in zip(keys, question.findings, strict=True):
            context = self.context(meant_for(key, self.prevalence, "--prevalence"), meant_for(key, self.goal, "--goal"))
            latest = tuple({goal.measure: goal for goal in (*finding.goals, *context.goals)}.values())
            findings.append(replace(finding, prevalence=context.prevalence or finding.prevalence, goals=latest))
        return question.with_findings(findings)


def sides_of(text: str, table: Table, option: str) -> tuple[str, str]:
    """Return the two names in `NAME=COLUMN`, where either may itself hold that sign."""
    splits = [(text[:at].strip(), text[at + 1 :].strip()) for at, sign in enumerate(text) if sign == "=" and at]
    if not splits:
        raise Problem("pair_unclear", text=text, option=option)
    return next((each for each in splits if each[1] in table.columns), splits[-1])


def _aim(text: str) -> Aim:
    name, _, value = text.partition("=")
    search = Search(one_of(list(Search), name.strip(), "--choose"))
    if value and search in (Search.YOUDEN, Search.CLOSEST):
        raise Problem("aim_impossible")
    return Aim(search, typed_number(value) if value else 0.0)


def places_by_truth(pairs: Sequence[tuple[Truth, str]]) -> dict[Truth, list[int]]:
    """Return, for each truth, the places of the scores that are paired with it."""
    places: dict[Truth, list[int]] = {}
    for place, (truth, _) in enumerate(pairs):
        places.setdefault(truth, []).append(place)
    return places

"""The options of `medeval readers`, and the study that they make."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from medeval_gui.analyses.accuracy.options import AccuracyOptions
from medeval_gui.analyses.readers.ranked import RankedReads
from medeval_gui.options import option
from medeval_gui.problems import Problem
from medeval_gui.results.scored import Scored
from medeval_gui.results.threshold import Origin, Threshold
from medeval_gui.stats.ranking import Rule
from medeval_gui.study.evaluation import typed_threshold
from medeval_gui.study.readers.study import Measure, ReaderPlan, ReaderStudy, typed_readers
from medeval_gui.tables.cells.categories import category_key
from medeval_gui.tables.cells.numbers import DecimalMark
from medeval_gui.tables.roles.reader_guess import sources_of_readers, with_names
from medeval_gui.tables.roles.reader_names import without_suffix
from medeval_gui.tables.roles.reads import Naming, ReadRoles
from medeval_gui.tables.roles.scores import Score
from medeval_gui.tables.table import Table


@dataclass(frozen=True)
class RoleOptions:
    """Those that say what the table holds."""

    reader: str | None = option("COLUMN", "who read; (file) or (sheet) where each has their own")
    case: str | None = option("COLUMN", "the case's id; needed with --reader or --arm")
    arm: str | None = option("COLUMN", "such as with and without the model")
    read_by: Sequence[str] = option(
        "NAME=READER[:ARM]", "who read a --score column or a file, and in which arm (default: as its name says)"
    )
    standalone: str | None = option("COLUMN", "a model to compare with the readers; or its name among the readers")
    aid: str | None = option("COLUMN", "the model's result that the readers saw")
    time: Sequence[str] = option("COLUMN", "the reading time; once for each --score")
    reader_group: Sequence[str] = option("COLUMN | READER=GROUP", "such as residents and attendings")
    conflicts: Literal["leave-out"] | None = option("", "leave out cases with two truths and reads with two ratings")

    def roles(self, table: Table, scores: AccuracyOptions) -> ReadRoles:
        if self.standalone and self.aid and self.standalone != self.aid:
            raise Problem("models_differ")
        reader, case, arm = (table.find(name) if name else None for name in (self.reader, self.case, self.arm))
        roles = ReadRoles(
            scores.pairs(table)[0][0],
            tuple(map(table.find, scores.score)),
            scores.ranked(Score("", scores.decimal, scores.text_is_missing), table, 1),
            reader,
            case,
            arm,
            times=tuple(map(table.find, self.time)),
            leaves_conflicts_out=self.conflicts is not None,
        )
        if model := self.standalone or self.aid:
            among = _among(model, sources_of_readers(table, roles)) if reader and model not in table.columns else None
            roles = replace(roles, model_reader=among) if among else replace(roles, model=table.find(model))
        roles = replace(with_names(table, roles), groups=())
        return self._with_groups(table, replace(roles, names=self._names(table, roles)) if self.read_by else roles)

    def _names(self, table: Table, roles: ReadRoles) -> tuple[Naming, ...]:
        sources = [*sources_of_readers(table, roles), *(roles.ratings if roles.reader else ())]
        pairs = (_pair(text, sources, "--read-by") for text in self.read_by)
        return tuple(Naming(source, *(part.strip() for part in who.split(":", 1))) for source, who in pairs)

    def _with_groups(self, table: Table, roles: ReadRoles) -> ReadRoles:
        if len(self.reader_group) == 1 and (self.reader_group[0] in table.columns or "=" not in self.reader_group[0]):
            return replace(roles, group=table.find(self.reader_group[0]))
        renamed = {each.source: each.reader for each in roles.names if each.reader}
        readers = list(dict.fromkeys(renamed.get(each, each) for each in sources_of_readers(table, roles)))
        return replace(roles, groups=tuple(_pair(text, readers, "--reader-group") for text in self.reader_group))


@dataclass(frozen=True)
class QuestionOptions:
    """Those that say what is asked of the reads. A saved study takes them too."""

    decimal: DecimalMark | None
    threshold: Sequence[str]
    rule: Sequence[Rule]
    prespecified: str | None
    level: float | None
    model_threshold: str | None = option("T", "the model's own (default: the readers' on one scale, else 0.5)")
    model_rule: Rule | None = option("", "as --rule, for the model (default: ge)")
    comparator: str | None = option("ARM", "compare each other arm with this one, in place of all pairs")
    unaided: str | None = option("ARM", "the one without the model (default: as the arms' names tell)")
    fixed_readers: bool = option("", "conclude about these readers only, not about readers in general")
    non_inferiority: float | None = option("MARGIN", "whether the aided or first arm is at most this much worse")
    plan: float | None = option("DIFFERENCE", "size a study to detect this, with this one as the pilot")
    plan_power: float | None = option("P", "default: 0.8", needs="plan")
    plan_measure: Measure | None = option("", "default: auc, or sensitivity for calls", needs="plan")
    plan_readers: Sequence[str] = option("N", "a number of readers to plan for", needs="plan")

    def asked_of(self, study: ReaderStudy) -> ReaderStudy:
        """Return the study with those of them that are given, but for the thresholds."""
        for name, given in (("--threshold", self.threshold), ("--rule", self.rule)):
            if len(given) > 1:
                raise Problem("one_for_all_readers", option=name)
        if self.prespecified is not None and not self.prespecified.strip():
            raise Problem("source_needed")
        if self.prespecified and not (self.threshold or self.model_threshold):
            raise Problem("option_needed", first="--prespecified", second="--threshold")
        if (self.model_threshold or self.model_rule) and not study.question.roles.has_model:
            raise Problem(
                "option_needed",
                first="--model-threshold" if self.model_threshold else "--model-rule",
                second="--standalone",
            )
        changes = {"rule": next(iter(self.rule), None), "model_rule": self.model_rule, "comparator": self.comparator}
        numbers = {"level": self.level, "margin": self.non_inferiority, "fixed_readers": self.fixed_readers or None}
        wanted = {**changes, **numbers, "unaided": self.unaided, "plan": self._plan()}
        return study.asking(**{name: value for name, value in wanted.items() if value is not None})

    def with_thresholds(self, study: ReaderStudy, ranked: RankedReads) -> ReaderStudy:
        def typed(text: str, scored: Scored) -> Threshold:
            origin = Origin.DECLARED if self.prespecified else Origin.GIVEN
            return Threshold(typed_threshold(text, scored, self.decimal).value, origin, self.prespecified or "")

        if self.threshold:
            study = study.asking(threshold=typed(self.threshold[0], ranked.pooled))
        if self.model_threshold and ranked.model:
            study = study.asking(model_threshold=typed(self.model_threshold, ranked.model))
        return study

    def _plan(self) -> ReaderPlan | None:
        if self.plan is None:
            return None
        power = ReaderPlan.power if self.plan_power is None else self.plan_power
        return ReaderPlan(self.plan, power, self.plan_measure, typed_readers(self.plan_readers))


def _among(name: str, known: Sequence[str]) -> str | None:
    """Return the one that is meant, whatever its letter case, and of a file with or without its ending."""
    return next((each for each in known if category_key(name) in map(category_key, (each, without_suffix(each)))), None)


def _pair(text: str, known: Sequence[str], option: str) -> tuple[str, str]:
    name, sign, value = (part.strip() for part in text.rpartition("="))
    if not (name and sign and value):
        raise Problem("pair_unclear", text=text, option=option)
    if (found := _among(name, known)) is None:
        raise Problem("reader_unknown", text=name, choices=list(known))
    return found, value

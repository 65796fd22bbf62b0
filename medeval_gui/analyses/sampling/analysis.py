"""The sample's part of every output. Its weights belong to the cohort, since every result needs them."""

from collections.abc import Iterator

from medeval_gui.analyses.analysis import Analysis
from medeval_gui.analyses.sampling.section import sampling_section
from medeval_gui.analyses.sampling.strata import stratum_tallies
from medeval_gui.present.blocks import Block, Fact
from medeval_gui.present.json_values import Json
from medeval_gui.present.sheet_rows import Row, SheetRows
from medeval_gui.present.words.numbers import exact_text
from medeval_gui.present.words.sampling import stratum_name
from medeval_gui.present.words.wording import Wording, later
from medeval_gui.study.evaluation import Evaluation
from medeval_gui.study.study import Study
from medeval_gui.tables.roles.sampling import Sampling


class SamplingAnalysis(Analysis):
    NAME, TITLE = "sampling", later("The sample and its weights")
    IS_OF_ALL_MODELS = True

    @classmethod
    def applies(cls, study: Study) -> bool:
        return study.recipe.sampling is not None

    @classmethod
    def json_choices(cls, evaluation: Evaluation) -> Json:
        sampling = evaluation.study.recipe.sampling or Sampling()
        strata = [{"column": each.column, "edges": list(each.edges or ())} for each in sampling.strata]
        return {"sampled_by": strata, "weight": sampling.weight}

    def section(self, say: Wording) -> list[Block]:
        return sampling_section(self.evaluation.cohort, say)

    def facts(self, say: Wording) -> Iterator[Fact]:
        sampling = self.evaluation.study.recipe.sampling or Sampling()
        if sampling.weight:
            yield say("Sampling weight"), say.labels.beside(sampling.weight)
        for each in sampling.strata:
            yield (
                say("Strata"),
                say.bracketed(say.labels.beside(each.column), say.join(map(exact_text, each.edges or ()))),
            )

    def json(self) -> Json:
        cohort = self.evaluation.cohort
        if not (design := cohort.design):
            return {}
        strata = [
            {"values": dict(zip(cohort.strata.columns, each.labels, strict=True))}
            | {key: getattr(each, key) for key in ("cases", "reviewed", "diseased", "healthy", "undecided", "weight")}
            for each in stratum_tallies(cohort)
            if cohort.strata
        ]
        sizes = {"cases": len(design.weight), "reviewed": int(design.reviewed.sum())}
        return {"sampling": sizes | {"undecided": int(design.undecided.sum()), "strata": strata}}

    def sheet_rows(self, say: Wording) -> SheetRows:
        cohort = self.evaluation.cohort
        for each in stratum_tallies(cohort):
            assert cohort.strata
            row: Row = {say("Stratum"): stratum_name(cohort.strata.columns, each.labels, say), say("Cases"): each.cases}
            row |= {say("Reviewed to a verdict"): each.reviewed, say("Diseased"): each.diseased}
            row |= {say("Healthy"): each.healthy, say("No verdict"): each.undecided, say("Weight"): each.weight}
            yield say("Strata"), row

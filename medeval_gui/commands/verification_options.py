"""The options that say how the cases with a truth were chosen, and what else the data cannot show."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from msgspec import structs

from medeval_gui.options import option
from medeval_gui.results.conduct import Verified
from medeval_gui.study.study import Study
from medeval_gui.tables.cells.numbers import DecimalMark
from medeval_gui.tables.roles.groups import parse_grouping
from medeval_gui.tables.roles.sampling import Sampling

_YesOrNo = Literal["yes", "no"]


@dataclass(frozen=True)
class VerificationOptions:
    decimal: DecimalMark | None
    sampled_by: Sequence[str] = option(
        "COLUMN[=EDGES]",
        "rows without a truth were not reviewed, and the others chosen at random within these strata",
        excludes=["weight"],
        with_data=True,
    )
    weight: str | None = option("COLUMN", "the sampling weight of each row with a truth", with_data=True)
    verified: Verified | None = option("", "which cases were checked against the reference standard", with_study=True)
    only_disagreements: _YesOrNo | None = option(
        "", "only disagreements with the model were read again", with_study=True
    )
    reviewers_saw_ai: _YesOrNo | None = option(
        "", "those who decided the truth saw the model's result", with_study=True
    )
    trained_on_these: _YesOrNo | None = option("", "the model was trained or tuned on these patients", with_study=True)

    def applied(self, study: Study) -> Study:
        """Return the study with what was given in place of what it had."""
        table, sampling, conduct = study.table, study.recipe.sampling, study.question.conduct
        if self.weight is not None:
            sampling = Sampling(weight=table.find(self.weight))
        elif self.sampled_by:
            sampling = Sampling(
                tuple(dict.fromkeys(parse_grouping(text, table, self.decimal) for text in self.sampled_by))
            )
        for name in ("only_disagreements", "reviewers_saw_ai", "trained_on_these"):
            if answer := getattr(self, name):
                conduct = replace(conduct, **{name: answer == "yes"})
        question = structs.replace(study.question, conduct=replace(conduct, verified=self.verified or conduct.verified))
        return replace(study, recipe=replace(study.recipe, sampling=sampling), question=question)

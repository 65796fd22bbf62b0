from dataclasses import replace

import pytest

from medeval_gui.results.threshold import Origin, Threshold
from medeval_gui.study.examples import FIFTEEN_PATIENTS, example_study
from medeval_gui.study.prespecification import without_stale_claims
from medeval_gui.study.question import Model
from medeval_gui.tables.roles.patients import Patients, PerPatient
from medeval_gui.tables.roles.scores import Score
from medeval_gui.tables.roles.truth import Truth

DECLARED = example_study(
    FIFTEEN_PATIENTS, "y", Model(Score("s"), threshold=Threshold(0.5, Origin.DECLARED, "protocol"))
)


@pytest.mark.parametrize(
    ("change", "origin"),
    [
        ({"truth": Truth("y", ("0",))}, Origin.GIVEN),
        ({"patients": Patients("id", PerPatient.MEAN)}, Origin.GIVEN),
        ({"patients": Patients("id", PerPatient.FIRST)}, Origin.DECLARED),
        ({"patients": Patients("id")}, Origin.DECLARED),
    ],
)
def test_a_claim_is_withdrawn_when_the_threshold_comes_to_mean_something_else(change, origin):
    finding = replace(DECLARED.question.findings[0], truth=change.get("truth", Truth("y")))
    recipe = replace(DECLARED.recipe, patients=change.get("patients"))
    changed = replace(DECLARED, recipe=recipe, question=DECLARED.question.with_finding(0, finding))
    threshold = without_stale_claims(DECLARED, changed).question.findings[0].models[0].threshold
    assert (threshold.value, threshold.origin) == (0.5, origin)

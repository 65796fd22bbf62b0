from dataclasses import replace

import pytest

from medeval_gui.results.threshold import Origin, Threshold
from medeval_gui.study.choices import Choices, Model
from medeval_gui.study.prespecification import without_stale_claims
from medeval_gui.tables.roles.patients import Patients, PerPatient
from medeval_gui.tables.roles.scores import Score
from medeval_gui.tables.roles.truth import Truth

DECLARED = Choices(Truth("y"), (Model(Score("s"), threshold=Threshold(0.5, Origin.DECLARED, "protocol")),))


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
    threshold = without_stale_claims(DECLARED, replace(DECLARED, **change)).models[0].threshold
    assert (threshold.value, threshold.origin) == (0.5, origin)

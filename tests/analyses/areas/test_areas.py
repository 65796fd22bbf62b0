import pytest

from medeval_gui import api
from medeval_gui.study.examples import CHEST_XRAY


@pytest.mark.parametrize(
    ("focus", "expected"),
    [("specificity", (0.1230884062, 0.8974796426)), ("sensitivity", (0.1243257613, 0.9021933764))],
)
def test_the_partial_auc_is_that_of_proc(focus, expected):
    """pROC 1.18.0, auc with partial.auc = c(0.95, 0.8), without and with its correction."""
    result = api.evaluate(
        CHEST_XRAY, truth="pneumonia_on_CT", score="AI_score", threshold=0.5, partial_auc=f"{focus}=0.8:0.95"
    )
    found = [result["models"][0]["areas"][name] for name in ("partial_auc", "standardised_partial_auc")]
    assert [each["value"] for each in found] == pytest.approx(expected)
    assert all(each["lower"] < each["value"] < each["upper"] for each in found)

import gc
import weakref

from medeval_gui.cache import Cache
from medeval_gui.study.examples import PRODUCTS
from tests.cohorts import overview_from


def test_it_computes_once_for_equal_arguments_and_keeps_the_latest():
    cache, computed, announced = Cache(), [], []

    def square(number, _progress):
        computed.append(number)
        return number**2

    assert [cache.get(square, each, progress=announced.append, most=2) for each in (3, 3, 0, 0, 4, 3)] == [
        9,
        9,
        0,
        0,
        16,
        9,
    ]
    assert computed == [3, 0, 4, 3] and len(announced) == 4
    assert (cache.ready(square, 4), cache.ready(square, 0)) == (16, None)


def test_a_study_is_freed_without_the_cycle_collector():
    """A script that evaluates one large file after another must not hold them all."""
    gc.disable()
    try:
        choices = {"group": "site", "calibration": True, "partial_auc": "specificity=0.8:1", "goal": "sensitivity=0.5"}
        (evaluation,) = overview_from(
            PRODUCTS, truth="TB_culture", score=["product_A", "product_B"], **choices
        ).findings
        held = [weakref.ref(each) for each in (evaluation.table, evaluation.prepared, *evaluation.prepared.scored)]
        del evaluation
        assert [each() for each in held] == [None] * 4
    finally:
        gc.enable()

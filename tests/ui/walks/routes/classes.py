"""Grades with two models; the way to the table's steps and back; and a decision, from which it returns."""

from functools import partial

from medeval_gui.ui.classes.work import ClassTab
from tests.analyses.classes import studies as class_studies


def starts_of(walk):
    folder = walk.folder_for("classes")
    walk.offered = [folder / f"grades_{seed}.csv" for seed in (1, 2)]
    for seed, path in enumerate(walk.offered):
        class_studies.invented(60, rows=2, seed=seed).to_csv(path, index=False)

    def start():
        walk.do(walk.files.open, walk.offered[0])
        walk.do(walk.files.start_class_study)
        walk.do(partial(walk.work.confirm, is_ordered=walk.draw.random() < 0.5))

    return [start]


def follow(walk, steps):
    (start,) = starts_of(walk)
    walk.tour([*ClassTab, ClassTab.ROLES], [start], steps)
    walk.take_a_detour([start], lambda: walk.files.classes.prepare(), steps)
    walk.reopen([start])
    start()
    graded = walk.work
    walk.do(walk.files.classes.decide, (2, 3))
    assert walk.work is walk.window.workspace and walk.work.result
    way_back = walk.window.desk.errand
    walk.check_reopened()
    walk.wander(steps)
    if walk.window.desk.errand is way_back:  # another, as from the Data page, may be refused
        walk.do(way_back.act)
        assert walk.work is graded

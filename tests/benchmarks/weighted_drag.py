"""Time a drag at a million rows with sampling weights, in turns with the same rows when all have a truth."""

import gc
import tempfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
from PySide6.QtCore import QSettings
from PySide6.QtTest import QTest

from medeval_gui.results.threshold import Origin, Threshold
from medeval_gui.study.question import Finding, Model
from medeval_gui.tables.roles.groups import Grouping
from medeval_gui.tables.roles.patients import Patients
from medeval_gui.tables.roles.sampling import Sampling
from medeval_gui.tables.roles.scores import Score
from medeval_gui.tables.roles.truth import Truth
from medeval_gui.ui.shell.app import application
from medeval_gui.ui.shell.window import Window
from tests.benchmarks.exports import write_table
from tests.benchmarks.window_speed import drag, longest_stall

EDGES, TURNS = (0.1, 0.25, 0.5, 0.75), 9
STRATA = Sampling((Grouping("a", EDGES),))
SAMPLES = {"few": (0.002, 0.003, 0.005, 0.01, 0.03), "many": (0.3, 0.4, 0.6, 0.8, 1.0)}


def write_sampled(path):
    """The hospital's table, with a truth column for each sample and the weights of the larger."""
    write_table(path, 1_000_000)
    table, random = pd.read_csv(path, dtype={"病歷號": str}), np.random.default_rng(2)
    for name, chances in SAMPLES.items():
        chance = np.array(chances)[np.searchsorted(EDGES, table["a"], "right")]
        table[name] = table["truth"].where(random.random(len(table)) < chance)
    table["weight"] = pd.Series(1 / chance).where(table["many"].notna())
    table.to_csv(path, index=False)
    return path


def main():
    app = application()
    gc.disable()  # as in the program
    with tempfile.TemporaryDirectory() as name:
        window = Window(QSettings(str(Path(name, "settings.ini")), QSettings.Format.IniFormat))
        window.resize(1366, 768)
        window.show()
        QTest.qWaitForWindowExposed(window)
        workspace, path = window.workspace, write_sampled(Path(name, "table.csv"))
        longest_stall(window, lambda: window.files.open(path))

        def timed(truth, sampling, patients):
            finding = Finding(Truth(truth), (Model(Score("a"), threshold=Threshold(0.5, Origin.GIVEN)),))
            recipe = replace(workspace.recipe, sampling=sampling, patients=patients)
            change = {"question": workspace.question.with_findings([finding]), "recipe": recipe}
            seconds, _ = longest_stall(window, lambda: workspace.change_study(**change))
            QTest.qWait(300)
            assert workspace.result.is_weighted == bool(sampling)
            return np.median(drag(app, window)), seconds, workspace.result.counts.total

        designs = (("truth", None), ("few", STRATA), ("many", STRATA), ("many", Sampling(weight="weight")))
        for patients in (None, Patients("病歷號")):
            found = np.median([[timed(*design, patients) for design in designs] for _ in range(TURNS)], axis=0)
            for (_, sampling), (frame, seconds, reviewed) in zip(designs, found, strict=True):
                kind = "unweighted" if sampling is None else "weights" if sampling.weight else "strata"
                print(f"{kind}, {reviewed:,.0f} with a truth{', by patient' * bool(patients)}: ", end="")
                print(f"{frame:.1f} ms, {frame / found[0, 0]:.2f} ×; ready in {seconds:.1f} s", flush=True)
        workspace.close()


if __name__ == "__main__":
    main()

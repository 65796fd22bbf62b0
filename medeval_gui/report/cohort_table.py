"""The cohort by true class."""

from medeval_gui.analyses.subgroups.section import group_name
from medeval_gui.names import named
from medeval_gui.present.blocks import Block, Note, TextTable
from medeval_gui.present.words.numbers import three_digits
from medeval_gui.present.words.wording import Wording, shorten
from medeval_gui.report.cohort import Characteristic, Description, Quartiles


def cohort_table(described: Description, say: Wording) -> list[Block]:
    rows = [[say("Cases"), *(f"{count:,}" for count in described.cases)]]
    notes = []
    if described.patients:
        rows.append([say("Patients"), *(f"{count:,}" for count in described.patients)])
        notes.append(Note(say("All else counts rows. A patient with rows of both classes is counted in both.")))
    columns = [each.name for each in described.characteristics]
    for each in described.characteristics:
        rows.append([shorten(named(each.name, columns), 80)])
        if each.quartiles:
            rows.append([say("Median (quartiles)"), *(_quartile_text(found, each) for found in each.quartiles)])
        for label, counts in each.counts.items():
            pairs = zip(counts, described.cases, strict=True)
            name = group_name(named(label, each.counts), say)
            rows.append([name, *(f"{k:,} ({k / n:.1%})" if n else "—" for k, n in pairs)])
    return [TextTable(["", say("All cases"), say("Diseased"), say("Healthy")], rows, "LRRR"), *notes]


def _quartile_text(quartiles: Quartiles, characteristic: Characteristic) -> str:
    def text(value: float) -> str:
        return shorten(characteristic.names.get(value, ""), 20) or three_digits(value)

    return "—" if quartiles is None else "{1} ({0}, {2})".format(*map(text, quartiles))

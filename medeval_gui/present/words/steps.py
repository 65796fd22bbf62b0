"""What each step did, in sentences that serve the Data page, the summary and the methods alike."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, assert_never

from medeval_gui.present.words.numbers import exact_text
from medeval_gui.present.words.step_problems import ORDER_NAMES
from medeval_gui.present.words.threshold import RULE_SIGNS
from medeval_gui.present.words.wording import Later, Wording
from medeval_gui.tables.ledger import Ledger, Outcome, Step
from medeval_gui.tables.steps.add_up import AddUp
from medeval_gui.tables.steps.age import Age
from medeval_gui.tables.steps.confidence import Confidence
from medeval_gui.tables.steps.consensus import Consensus
from medeval_gui.tables.steps.cut import Cut
from medeval_gui.tables.steps.difference import Difference
from medeval_gui.tables.steps.editing import Place
from medeval_gui.tables.steps.gather import Gather
from medeval_gui.tables.steps.join import AnyStep, Join
from medeval_gui.tables.steps.keep import Drop, Keep, Selection
from medeval_gui.tables.steps.merge_rows import MergeRows
from medeval_gui.tables.steps.one_row import OneRow
from medeval_gui.tables.steps.replace import Replace
from medeval_gui.tables.steps.spread import Spread
from medeval_gui.tables.steps.unfold import Unfold

STEP_NAMES: Later[dict[str, str]] = {
    "join": "Add another file's columns",
    "one_row": "Keep one row for each exam",
    "spread": "Give each finding its own column",
    "gather": "Put columns under one another",
    "merge_rows": "Merge a record's rows into one",
    "keep": "Keep some rows",
    "drop": "Leave out some rows",
    "consensus": "Consensus of readers",
    "age": "Age from the birth date",
    "cut": "Truth from a number",
    "replace": "Replace values",
    "difference": "Score from two logits",
    "confidence": "Score from a call's confidence",
    "add_up": "Score from several classes' outputs",
    "unfold": "Unfold a matrix of counts",
}
_TALLIES: Later[dict[tuple[str, str], str]] = {
    ("join", "matched"): "Rows matched",
    ("join", "unmatched"): "Without a match",
    ("join", "no_date_near"): "Of these, with the id but no date in that range",
    ("join", "conflicting"): "Of these, with rows there that conflict",
    ("join", "left_out"): "Of these, left out there by a step",
    ("join", "total_rows"): "Totals, which are no cases",
    ("join", "unused"): "Rows of the added file not used",
    ("join", "tied"): "With two rows equally near",
    ("join", "shared"): "Sharing their partner with another row",
    ("join", "undated"): "Rows of either table with a shared id but no readable date",
    ("one_row", "repeated"): "Groups of repeated rows",
    ("one_row", "repeated_ids"): "Different ids among them",
    ("one_row", "tied"): "Of these, settled by the order in the file",
    ("spread", "conflicts"): "Cells that disagreed and were left empty",
    ("spread", "repeated"): "Rows that merely repeated another",
    ("spread", "absent"): "Cells left empty for lack of such a row",
    ("spread", "unnamed"): "Values without a name, not used",
    ("gather", "empty_cells"): "Empty cells, which gave no row",
    ("gather", "empty_rows"): "Rows with nothing in those columns",
    ("merge_rows", "conflicts"): "Cells that disagreed and were left empty",
    ("consensus", "agreed"): "Readers agreed",
    ("consensus", "adjudicated"): "Decided by the adjudicator",
    ("consensus", "by_majority"): "Decided by the majority",
    ("consensus", "unresolved"): "Unresolved",
    ("consensus", "one_reading"): "Of these, read only once",
    ("consensus", "unread"): "Read by no one",
    ("consensus", "adjudicator_differs"): "Agreed, though the adjudicator wrote otherwise",
    ("age", "undated"): "Without a date",
    ("age", "unreadable"): "With a date that cannot be read",
    ("age", "impossible"): "With an impossible age, left empty",
    ("cut", "ones"): "Rows with 1",
    ("cut", "zeros"): "Rows with 0",
    ("cut", "empty"): "Empty cells",
    ("cut", "not_given"): "Left empty by an earlier step, and so here",
    ("consensus", "not_given"): "Read once, with another reader's column or file lacking",
    ("cut", "words"): "Cells with text",
    ("cut", "codes"): "Numbers such as -1 or 999, which may be codes",
    ("one_row", "hidden_passed_over"): "Hidden rows that gave way to a visible one",
    ("cut", "undecided"): "Limits that do not decide it, left empty",
    ("replace", "replaced"): "Cells changed",
    ("confidence", "other_calls"): "With a third kind of call",
    ("confidence", "unsure"): "With a confidence below one half",
    ("unfold", "other_rows"): "Rows that are no class",
    ("", "without_number"): "Without a score",
    ("", "unknown"): "Rows without a readable number or date",
    ("", "absent_values"): "Values that no row has",
    ("", "keyless"): "Rows with an empty cell in a column of the id, all kept",
    ("", "crowded"): "Rows of one id that has far more than any other",
    ("", "totals"): "Totals or averages left out",
}
"""By the kind of step, if it matters, and the code."""
_TIES: Later[dict[str, str]] = {
    "earlier": "Of two that were equally near, the earlier was taken.",
    "later": "Of two that were equally near, the later was taken.",
    "leave-out": "Of two that were equally near, neither was taken.",
}
_MOST_NAMED = 8


class StepLine(NamedTuple):
    place: Place
    """Of the step; for the files of a table, that of the table."""
    step: Step | None
    """`None` for the reading of files."""
    outcome: Outcome
    ledger: Ledger
    """Of the table that it concerns."""

    @property
    def depth(self) -> int:
        """The number of joins within which it stands."""
        return len(self.place) - (self.step is not None)


def step_lines(steps: Sequence[Step], ledger: Ledger, joined_at: Place = ()) -> Iterator[StepLine]:
    """Yield the reading of the files and then each step, with all of a joined table before its join."""
    yield StepLine(joined_at, None, Outcome(rows_out=ledger.rows_read), ledger)
    for number, (step, outcome) in enumerate(zip(steps, ledger.outcomes, strict=True)):
        if isinstance(step, Join) and outcome.added:
            yield from step_lines(step.steps, outcome.added, (*joined_at, number))
        yield StepLine((*joined_at, number), step, outcome, ledger)


def step_number(place: Place) -> str:
    """Return `2` for the second step, and `2a` for the first that is done to the table which that one joins."""
    marks = (str(at + 1) if depth % 2 == 0 else chr(ord("a") + at % 26) for depth, at in enumerate(place))
    return "".join(marks)


def line_sentence(line: StepLine, say: Wording) -> str:
    return files_sentence(line.ledger, say) if line.step is None else step_sentence(line.step, line.outcome, say)


def line_rows(line: StepLine, say: Wording) -> str:
    """Return the rows that went in and came out."""
    rows_in, rows_out = line.outcome.rows_in, line.outcome.rows_out
    if line.step is None:
        return say.plural("{count} row", "{count} rows", rows_out) if rows_out else ""
    return say("{rows_in} → {rows_out} rows", rows_in=rows_in, rows_out=rows_out)


def line_tally(line: StepLine, say: Wording) -> list[str]:
    """Return what became of its rows or cells, each kind with its number."""
    kind, tally = line.step.kind if line.step else "", line.outcome.tally
    codes = ((code, text) for (own, code), text in _TALLIES.items() if own in (kind, "") and code in tally)
    return [say.named(say(text), tally[code]) for code, text in codes]


def line_numbers(line: StepLine, say: Wording) -> str:
    """Return its rows and its tally."""
    return say.clauses(filter(None, (line_rows(line, say), *line_tally(line, say))))


def full_sentences(line: StepLine, say: Wording) -> str:
    """Return the line's sentence, and in brackets its rows and its tally."""
    numbers = line_numbers(line, say)
    sentence = line_sentence(line, say)
    return (
        say("{sentence} ({numbers}).", sentence=sentence.removesuffix(".").removesuffix("。"), numbers=numbers)
        if numbers
        else sentence
    )


def files_sentence(ledger: Ledger, say: Wording) -> str:
    files, name = ledger.files, say.quote(ledger.name, 60)
    if len(files) == 1:
        return say("The file {name} was read.", name=name)
    are_sheets = len({(file.source.name, file.source.sha256) for file in files}) < len(files)
    sentences = [
        say("{count} sheets of {name} were stacked.", count=len(files), name=name)
        if are_sheets
        else say("{count} files {name} were stacked.", count=len(files), name=name)
    ]
    for own, column in dict.fromkeys(pair for file in files for pair in file.renamed):
        sentences.append(say("{own} was taken as {column}.", own=say.quote(own, 40), column=say.quote(column, 40)))
    for column in list(dict.fromkeys(name for file in files for name in file.lacks))[:_MOST_NAMED]:
        count = sum(column in file.lacks for file in files)
        sentences.append(say("{column} is missing from {count} of them.", column=say.quote(column, 40), count=count))
    return say.sentences(*sentences)


def step_sentence(step: Step, outcome: Outcome, say: Wording) -> str:
    sentences = [_what_it_did(step, outcome, say)]
    if getattr(step, "leading_zeros", None) == "ignore" and not isinstance(step, Join):
        sentences.append(say("Leading zeros were ignored."))
    orders = (getattr(step, key) for key in step.__struct_fields__ if key.endswith("_order"))
    for order in dict.fromkeys(filter(None, orders)):
        sentences.append(say("Dates in doubt were read as: {order}.", order=say(ORDER_NAMES[order])))
    return say.sentences(*sentences)


def _what_it_did(step: Step, outcome: Outcome, say: Wording) -> str:
    assert isinstance(step, AnyStep)

    def quoted(*names: str) -> str:
        return _listed(names, say)

    match step:
        case Join():
            return _join_sentence(step, outcome, say)
        case OneRow():
            return _one_row_sentence(step, say)
        case Spread():
            names = {"names": quoted(step.names), "values": quoted(*step.value_columns), "key": quoted(*step.key)}
            done = say(
                "Each {key} became one row, with its {values} in a column for each {names}: {made}.",
                made=_listed(outcome.made, say, outcome.unquoted),
                **names,
            )
            lost = say(
                "These columns were not kept, because they differ among such rows: {columns}.",
                columns=quoted(*outcome.dropped),
            )
            return say.sentences(done, lost if outcome.dropped else "")
        case Gather(paired=True):
            paired = say.join((f"{quoted(theirs)} ↔ {quoted(ours)}" for theirs, ours in outcome.pairs), _MOST_NAMED)
            return say(
                "{values} holds each row's own cell of these pairs: {pairs}.", values=quoted(step.values), pairs=paired
            )
        case Gather():
            names = {"columns": quoted(*step.gathered), "names": quoted(step.names), "values": quoted(step.values)}
            return say(
                "Each cell of {columns} became a row, with its value in {values} and its column in {names}.", **names
            )
        case MergeRows():
            clashes = say("They disagree in {columns}.", columns=quoted(*outcome.made)) if outcome.made else ""
            return say.sentences(say("The rows of each {key} were merged into one.", key=quoted(*step.key)), clashes)
        case Keep():
            return say("Only rows with {filters} were kept.", filters=condition_text(step, outcome, say))
        case Drop():
            return say("Rows with {filters} were left out.", filters=condition_text(step, outcome, say))
        case Consensus():
            names = {"name": quoted(step.name), "readers": quoted(*step.readers)}
            if step.adjudicator:
                names["adjudicator"] = quoted(step.adjudicator)
                return say("{name} is the value on which {readers} agree, or else that of {adjudicator}.", **names)
            return say("{name} is the value on which {readers} agree, or else that of their majority.", **names)
        case Age():
            names = {"name": quoted(step.name), "born": quoted(step.born), "on": quoted(step.on)}
            return say("{name} is the completed years from {born} to {on}.", **names)
        case Cut():
            return _cut_sentence(step, outcome, say)
        case Replace():
            pairs = (
                f"{_value(old, outcome, say)} → {_value(str(new), outcome, say)}" for old, new in step.values.items()
            )
            return say(
                "In {column}, values were replaced: {pairs}.", column=quoted(step.column), pairs=say.join(pairs, 20)
            )
        case Difference():
            names = {"name": quoted(step.name), "first": quoted(step.first), "second": quoted(step.second)}
            return say("{name} is {first} minus {second}.", **names)
        case Confidence():
            names = {"name": quoted(step.name), "confidence": quoted(step.confidence), "call": quoted(step.call)}
            names |= {"positive": quoted(str(step.positive)), "whole": "100" if "percent" in outcome.tally else "1"}
            done = say("{name} is {confidence} where {call} is {positive}, and otherwise {whole} minus it.", **names)
            left_out = step.other_calls == "leave-out" and "other_calls" in outcome.tally
            return say.sentences(done, say("A third kind of call means no result.") if left_out else "")
        case AddUp():
            names = {"name": quoted(step.name), "columns": quoted(*step.added)}
            if "logits" in outcome.tally:
                return say("{name} is the sum of the probabilities that a softmax makes of {columns}.", **names)
            return say("{name} is the sum of the probabilities in {columns}.", **names)
        case Unfold():
            lost = say("These columns are no class: {columns}.", columns=quoted(*outcome.dropped))
            return say.sentences(say("Each cell of the matrix became a row."), lost if outcome.dropped else "")
        case _:
            assert_never(step)


def _listed(names: Iterable[str], say: Wording, unquoted: Sequence[str] = ()) -> str:
    quoted = [say("(not quoted)") if name in unquoted else say.quote(name, 40) for name in names]
    return say.all_of(quoted) if len(quoted) <= _MOST_NAMED else say.join(quoted, _MOST_NAMED)


def _join_sentence(step: Join, outcome: Outcome, say: Wording) -> str:
    file = say.quote(outcome.added.name if outcome.added else "", 60)
    if not step.on:
        return say("The columns of {file} were added by row order.", file=file)
    pairs = (
        say.quote(ours, 40) + ("" if ours == theirs else f" = {say.quote(theirs, 40)}")
        for ours, theirs in step.on.items()
    )
    sentences = [say("The columns of {file} were added by {ids}.", file=file, ids=say.all_of(pairs))]
    if window := step.within:
        low, high = (f"{days:+}".replace("-", "−") if days else "0" for days in window.days)
        dates = {"theirs": say.quote(window.theirs, 40), "ours": say.quote(window.ours, 40), "low": low, "high": high}
        sentences.append(
            say("Each row took the one whose {theirs} is nearest to its {ours}, from {low} to {high} days.", **dates)
        )
    if step.ties and outcome.tally.get("tied"):
        sentences.append(say(_TIES[step.ties]))
    if step.leading_zeros == "ignore":
        sentences.append(say("Leading zeros were ignored."))
    if step.duplicates:
        sentences.append(say("Ids whose rows conflict were left without a match."))
    return say.sentences(*sentences)


def _one_row_sentence(step: OneRow, say: Wording) -> str:
    key = _listed(step.key, say)
    if step.by is None and step.keep == "first":
        return say("Of the rows with the same {key}, the first in the file was kept.", key=key)
    if step.by is None:
        return say("Of the rows with the same {key}, the last in the file was kept.", key=key)
    if step.keep == "first":
        return say("Of the rows with the same {key}, the first by {by} was kept.", key=key, by=say.quote(step.by, 40))
    return say("Of the rows with the same {key}, the last by {by} was kept.", key=key, by=say.quote(step.by, 40))


def _cut_sentence(step: Cut, outcome: Outcome, say: Wording) -> str:
    rule = f"{say.quote(step.column, 40)} {RULE_SIGNS[step.rule]} {_limit(step.value, step, outcome)}"
    sentences = [say("{name} is 1 where {rule}, and 0 for other numbers.", name=say.quote(step.name, 40), rule=rule)]
    if step.empty is not None and "not_given" in outcome.tally:
        sentences.append(say("An empty cell is {value}, unless an earlier step left it empty.", value=step.empty))
    elif step.empty is not None:
        sentences.append(say("An empty cell is {value}.", value=step.empty))
    if isinstance(step.words, int) and outcome.tally.get("words"):
        sentences.append(say("A cell with text is {value}.", value=step.words))
    return say.sentences(*sentences)


def condition_text(step: Selection, outcome: Outcome, say: Wording) -> str:
    parts = [f"= {say.join((_value(str(each), outcome, say) for each in step.values), 20)}"] if step.values else []
    if step.contains:
        parts.append(say("containing {text}", text=_value(step.contains, outcome, say)))
    for sign, bound in (("≥", step.start), ("≤", step.end)):
        if bound is not None:
            parts.append(
                f"{sign} {say('(not quoted)') if str(bound) in outcome.unquoted else _limit(bound, step, outcome)}"
            )
    whole = parts[0] if parts else ""
    for part in parts[1:]:
        whole = say("{condition} and {further}", condition=whole, further=part)
    return f"{say.quote(step.column, 40)} {whole}"


def _limit(number: str | float, step: Cut | Selection, outcome: Outcome) -> str:
    """Return it with the unit of the cells that it was held against."""
    text, unit = (
        exact_text(number) if isinstance(number, float) else str(number),
        outcome.scale.unit if outcome.scale else "",
    )
    unit = unit or "%" * bool(step.percent)
    return text if not unit or text.endswith(("%", "％")) else text + unit if unit == "%" else f"{text} {unit}"


def _value(text: str, outcome: Outcome, say: Wording) -> str:
    return say("(not quoted)") if text in outcome.unquoted else say.quote(text, 40) if text else say("(empty)")

"""The end of a full monitoring report: its methods, and what it was made from."""

from collections.abc import Iterator
from datetime import datetime

from medeval_gui import __version__
from medeval_gui.analyses.monitoring.accuracy import ENOUGH
from medeval_gui.analyses.monitoring.calls import thresholds_of
from medeval_gui.analyses.monitoring.watch import Watch
from medeval_gui.analyses.monitoring.words import baseline_text, watched_name
from medeval_gui.present.blocks import Block, Fact, Facts, Heading, Paragraph, References
from medeval_gui.present.words.additions import LEFT_OUT
from medeval_gui.present.words.cohort import filter_text
from medeval_gui.present.words.numbers import level_text
from medeval_gui.present.words.steps import line_sentence, step_lines, step_number
from medeval_gui.present.words.threshold import RULE_SIGNS
from medeval_gui.present.words.wording import Wording, later
from medeval_gui.tables.roles.patients import is_named_like_an_exam, is_named_like_an_id

_LEAST_ROWS_OF_A_FILE = 15
_WITHOUT_TRUTH = later(
    "Each period was held against the baseline by a likelihood-ratio test of two shares. As in Laney's chart [1], the "
    "test allowed for the variation between the baseline's own periods, and also for how few periods estimate it. "
    "Up to four of the latest months, eight weeks or two quarters were also pooled. Scores were "
    "followed by their shares above the baseline's "
    "quartiles, and the calls also within each value of the case mix. A yearly chance of a false signal of about 10% "
    "was shared among all of a model's charts. The case mix's part in a change was found by applying each value's "
    "baseline rate to the present cases, one column at a time."
)
_WITH_TRUTH = later(
    "Errors were tested in the same way over the latest one to twelve months. For their {level} intervals and for "
    "goals, periods were pooled until the denominator had {count} cases, for a year at most. Where fewer than 95% of a "
    "period's cases had a truth, they were weighted to the period's positive and negative calls [2]. Cases without a "
    "result were left out of these measures."
)
_SOURCES = (
    "Laney DB. Improved control charts for attributes. Qual Eng 2002;14:531-537.",
    "Begg CB, Greenes RA. Assessment of diagnostic tests when disease verification is subject to selection bias. "
    "Biometrics 1983;39:207-215.",
)


def methods_section(watch: Watch, say: Wording) -> list[Block]:
    texts = [say(_WITHOUT_TRUTH)]
    if any(model.has_truth for model in watch.models):
        is_clustered = watch.cases.patient is not None
        assumed = say(
            "They assume that patients are independent."
            if is_clustered
            else "They assume that the cases are independent."
        )
        texts.append(
            say.sentences(say(_WITH_TRUTH, level=level_text(watch.question.intervals.level), count=ENOUGH), assumed)
        )
    return [Heading(say("Methods")), *map(Paragraph, texts), References(_SOURCES[: len(texts)])]


def record_section(watch: Watch, say: Wording, made: datetime) -> list[Block]:
    question = watch.question
    facts: list[Fact] = [(say("Date column"), question.date_column)]
    facts += [(say("Baseline"), list(map(baseline_text, watch.baselines)))] if watch.baselines else []
    for index, model in enumerate(watch.models):
        cutoffs = thresholds_of(model.model, index, watch.baselines) or [model.model.threshold]
        rule = f"{model.model.score.column} {RULE_SIGNS[model.model.rule]} {' → '.join(each.text for each in cutoffs)}"
        truth = question.findings[model.finding].truth
        facts.append((watched_name(model, say), [rule, *([say.named(say("Truth"), truth.column)] if truth else [])]))
    facts += [(say("Case mix"), say.join(each.column for each in question.groups))] if question.groups else []
    facts += [(say("Cases"), f"{len(watch.cases.days):,}"), *_intake_facts(watch, say)]
    facts += [(say("Program"), f"MedEval {__version__}"), (say("Date"), made.isoformat(" ", "minutes"))]
    return [Heading(say("To repeat this evaluation")), Facts(facts)]


def _intake_facts(watch: Watch, say: Wording) -> Iterator[Fact]:
    """Yield the rows left out, what was done to each file, and the files."""
    study = watch.study
    yield from ((say(LEFT_OUT[reason]), f"{count:,}") for reason, count in watch.cases.left_out.items() if count)
    yield from [(say("Validated study"), study.validated)] if study.validated else []
    for line in step_lines(study.recipe.steps, study.layout.ledger):
        if line.step:
            yield say("Step {number}", number=step_number(line.place)), line_sentence(line, say)
    for kept in study.recipe.filters:
        names_people = is_named_like_an_id(kept.column) or is_named_like_an_exam(kept.column)
        yield say("Filter"), kept.column if names_people else filter_text(kept, say, 4)
    sources = study.sources
    if len(sources) * _LEAST_ROWS_OF_A_FILE > len(watch.cases.days):  # they may be named after patients
        yield say("Files"), f"{len(sources):,}"
    else:
        yield say("Files"), [f"{each.name} (SHA-256 {each.sha256[:12]}…)" for each in sources]

"""What becomes of a threshold when the choices that it was set for change."""

from dataclasses import replace

from msgspec import structs

from medeval_gui.results.threshold import Origin, Threshold
from medeval_gui.results.zones import ZoneBounds
from medeval_gui.stats.ranking import Rule
from medeval_gui.stats.threshold_search import Aim
from medeval_gui.study.question import Finding, Model
from medeval_gui.study.study import Study
from medeval_gui.tables.cells.categories import category_key
from medeval_gui.tables.roles.scores import Score
from medeval_gui.tables.steps.lineage import lineage_of


def without_stale_claims(before: Study, after: Study) -> Study:
    """Return the later study, in which a threshold is no longer pre-specified if its truth, rule or score changed."""
    if _meaning(before) == _meaning(after):  # as throughout a drag
        return after
    then, now = (lineage_of(each.table.steps, each.table.outcomes) for each in (before, after))

    def is_made_alike(column: str) -> bool:
        return then.meaning(column) == now.meaning(column)

    def checked(finding: Finding) -> Finding:
        truth, same_cases = finding.truth, before.recipe.pooling == after.recipe.pooling
        earlier = (each for each in before.question.findings if truth and each.truth and truth.extends(each.truth))
        if before.earlier and before.question.findings[0].truth is None:  # new data, which waited for their review
            earlier = (each for each in before.question.findings)
        same_cases &= truth is None or is_made_alike(truth.column)
        alike = [model for each in earlier for model in each.models if same_cases and is_made_alike(model.score.column)]
        return replace(finding, models=tuple(checked_model(model, alike) for model in finding.models))

    def checked_model(model: Model, alike: list[Model]) -> Model:
        column = model.score.column
        inherited = {each for was in claimed if was.score.column == column for each in was.thresholds}

        def stale(threshold: Threshold | Aim | None) -> Threshold | None:
            """Return it without its claim, if it has one from before."""
            if isinstance(threshold, Threshold) and threshold.origin.is_prespecified and threshold in inherited:
                return Threshold(threshold.value, Origin.GIVEN)
            return None

        if any(was.score.column == column and _decides_alike(was, model) for was in alike):
            return model
        zones = model.zones and ZoneBounds(
            *(stale(each) or each for each in (model.zones.rule_out, model.zones.rule_in))
        )
        return replace(model, threshold=stale(model.threshold) or model.threshold, zones=zones)

    claimed = [model for each in before.question.findings for model in each.models]
    return after.asking(after.question.with_each(checked))


def withdrew_a_claim(before: Study, after: Study) -> bool:
    """Return whether this change of meaning cost a threshold, of a score that stays, its being pre-specified."""
    if _meaning(before) == _meaning(after) or len(before.question.findings) != len(after.question.findings):
        return False
    staying = {model.score.column for finding in after.question.findings for model in finding.models}
    return _claims(after, staying) < _claims(before, staying)


def _claims(study: Study, columns: set[str]) -> int:
    models = (model for finding in study.question.findings for model in finding.models if model.score.column in columns)
    return sum(
        isinstance(each, Threshold) and each.origin.is_prespecified for model in models for each in model.thresholds
    )


def with_score(model: Model, score: Score) -> Model:
    """Return the model with these levels. Its threshold follows its level if that keeps its order, or starts afresh.

    Zones do not outlive a change of the levels.
    """
    old, new = (
        {category_key(text): rank for rank, level in enumerate(each.levels, 1) for text in level}
        for each in (model.score, score)
    )
    moves = sorted({(rank, new.get(key, 0)) for key, rank in old.items()})
    rising = all(a[0] < b[0] and a[1] < b[1] for a, b in zip([(0, 0), *moves], moves, strict=False))
    model = model if old == new else replace(model, zones=None)
    if old == new or (old and rising and not isinstance(model.threshold, Threshold)):
        return replace(model, score=score)
    if rising and isinstance(model.threshold, Threshold) and (rank := dict(moves).get(round(model.threshold.value))):
        return replace(model, score=score, threshold=structs.replace(model.threshold, value=float(rank)))
    return replace(model, score=score, threshold=None, rule=Rule.GE)


def _meaning(study: Study) -> object:
    findings = study.question.findings
    scores = [[(model.score, model.rule) for model in finding.models] for finding in findings]
    return study.recipe.steps, study.recipe.patients, [finding.truth for finding in findings], scores


def _decides_alike(was: Model, model: Model) -> bool:
    same_levels = was.score.levels == model.score.levels
    return was.rule == model.rule and (same_levels or with_score(was, model.score).threshold == model.threshold)

"""What a model and the values of its score are called, with the user's labels."""

from collections.abc import Iterable, Mapping

from medeval_gui.present.words.wording import Wording, shorten
from medeval_gui.results.result import ModelResult
from medeval_gui.results.scored import Scored


def score_name(scored: Scored, say: Wording) -> str:
    return say.labels.column(scored.column, scored.name)


def model_name(model: ModelResult, say: Wording, longest: int = 40) -> str:
    return shorten(score_name(model.scored, say), longest)


def model_names(models: Iterable[ModelResult], say: Wording) -> str:
    return say.all_of(model_name(model, say) for model in models)


def threshold_names(scored: Scored, say: Wording) -> Mapping[float, str]:
    """Return the thresholds that are written in words."""
    if not scored.levels:
        return scored.names
    levels = [say.labels.level(scored.column, level) for level in scored.levels]
    return dict(zip(scored.names, (f"<{levels[0]}", *levels, f">{levels[-1]}"), strict=True))

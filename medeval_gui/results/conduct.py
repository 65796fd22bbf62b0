"""How a study was conducted, in four answers that its data cannot give. Each is `None` until it is given."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

from medeval_gui.problems import Notice, Severity


class Verified(StrEnum):
    """Whose truth was sought."""

    ALL = "all"
    RANDOM = "random"
    """A random sample, also one within strata."""
    SUSPECTED = "suspected"
    """Mainly those whom the model or a doctor suspected."""


@dataclass(frozen=True)
class Conduct:
    verified: Verified | None = None
    only_disagreements: bool | None = None
    """The truth was looked at again only where it differed from the model's call."""
    reviewers_saw_ai: bool | None = None
    trained_on_these: bool | None = None
    """The model was trained or tuned on any of these patients."""

    def notices(self) -> Iterator[Notice]:
        """Yield one for each harmful answer. Nothing corrects for them, so every verdict rests on them."""
        harmful = {
            "verified_on_suspicion": self.verified is Verified.SUSPECTED,
            "only_disagreements_reread": self.only_disagreements,
            "reviewers_saw_ai": self.reviewers_saw_ai,
            "trained_on_these": self.trained_on_these,
        }
        return (Notice(code, Severity.SERIOUS) for code, is_so in harmful.items() if is_so)

"""How the cases with a truth were chosen from all, where only a sample has one."""

from dataclasses import dataclass

from medeval_gui.tables.roles.groups import Grouping


@dataclass(frozen=True)
class Sampling:
    """Either strata, within which they were chosen at random, or a column with the weight of each."""

    strata: tuple[Grouping, ...] = ()
    """A stratum is one combination of these columns' values or bands."""
    weight: str | None = None

    def columns(self) -> list[str]:
        return [self.weight] if self.weight else [each.column for each in self.strata]

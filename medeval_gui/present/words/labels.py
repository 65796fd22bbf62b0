"""What a report in one language calls the study's columns and their values."""

from collections import Counter
from collections.abc import Iterable

from medeval_gui.names import Name, named
from medeval_gui.study.report_settings import ReportLabel
from medeval_gui.tables.cells.categories import category_key


class Labels:
    def __init__(self, labels: Iterable[ReportLabel] = (), language: str = "") -> None:
        self._texts = {each.subject[1:]: each.text for each in labels if each.language == language}
        of_columns = Counter(text for (_, value), text in self._texts.items() if value is None)
        for (column, value), text in self._texts.items():
            if value is None and of_columns[text] > 1:  # two models must never read alike
                self._texts[column, value] = f"{text} ({column})"

    def column(self, column: str, otherwise: str | None = None) -> str:
        """Return its label. Without one, that is the column's name or what stands in for it."""
        return self._shown((column, None), column if otherwise is None else otherwise)

    def value(self, column: str, value: str) -> str:
        return self._shown((column, category_key(value)), value) if self._texts else value

    def level(self, column: str, level: str) -> str:
        """Return that of a grade or a call, in which several values may have been put together."""
        if (whole := self.value(column, level)) != level:
            return whole
        return " / ".join(dict.fromkeys(self.value(column, value) for value in level.split(" / ")))

    def beside(self, column: str, value: str | None = None) -> str:
        """Return the column or its value as the file has it, after its label if there is one."""
        plain, label = (column, self.column(column)) if value is None else (value, self.level(column, value))
        return plain if label == plain else f"{label} ({plain})"

    def _shown(self, subject: tuple[str, str | None], plain: str) -> str:
        """Return the label or the plain text. A name stays among its rivals, which may have labels too."""
        text = self._texts.get(subject, plain)
        if not (self._texts and isinstance(plain, Name)):
            return text
        return named(text, (*plain.among, *self._texts.values()))


NO_LABELS = Labels()

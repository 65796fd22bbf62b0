"""The kinds of field in a step's form. Each holds one of the step's keys, as JSON would."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from PySide6.QtWidgets import QCheckBox, QGridLayout, QLineEdit, QWidget

from medeval_gui.present.words.numbers import exact_text
from medeval_gui.present.words.wording import Wording
from medeval_gui.tables.cells.categories import Category, category_key
from medeval_gui.tables.cells.numbers import typed_number
from medeval_gui.ui.dialogs.value_lists import ValueList
from medeval_gui.ui.widgets.controls import Choice, Line, field
from medeval_gui.ui.widgets.layout import Slot, holding, scrolling, stack
from medeval_gui.ui.widgets.tick_list import TickList

_MOST_VALUES, _MOST_REPLACED = 500, 100


class Setting(NamedTuple):
    """What a field is made with."""

    caption: str
    given: Any
    """The step's present value, or `None`."""
    columns: Sequence[str]
    say: Wording
    changed: Callable[..., object]


class Field:
    widget: QWidget
    GROWS = False
    """It takes the form's spare height."""

    def value(self) -> object:
        """Return `None` while nothing is given."""
        raise NotImplementedError

    def show_values(self, values: Sequence[Category]) -> None:
        """Take the values of the column that it is about, the commonest first."""


class OneOf(Field):
    def __init__(self, setting: Setting, options: Sequence[tuple[str, object]]) -> None:
        self.widget = self.choice = Choice(setting.changed, setting.caption, setting.say("Choose"), narrow=True)
        self.choice.offer(options, setting.given)

    def value(self) -> object:
        return self.choice.value()


class Column(OneOf):
    def __init__(self, setting: Setting, none: str = "") -> None:
        """`none` names the choice of no column, where there is that."""
        super().__init__(setting, [])
        self.choice.offer_names(setting.columns, setting.given, none and setting.say(none))
        self.choice.setPlaceholderText(setting.say("Choose a column"))


class Options(OneOf):
    def __init__(self, setting: Setting, words: Mapping[Any, str]) -> None:
        super().__init__(setting, [(setting.say(text), value) for value, text in words.items()])


class OneValue(OneOf):
    def __init__(self, setting: Setting) -> None:
        super().__init__(setting, [])
        self._given = category_key(str(setting.given or ""))

    def show_values(self, values: Sequence[Category]) -> None:
        filled = [each for each in values[:_MOST_VALUES] if each.key]
        current = next((each.label for each in filled if each.key == self._given), None)
        self.choice.offer_names((each.label for each in filled), current)


class Columns(Field):
    GROWS = True

    def __init__(self, setting: Setting) -> None:
        self._given = [setting.given] if isinstance(setting.given, str) else list(setting.given or ())
        self.widget = self.ticks = TickList(setting.caption)
        self.ticks.list_lines((name, name, name in self._given) for name in setting.columns)
        self.ticks.setCurrentRow(next((at for at, name in enumerate(setting.columns) if name in self._given), -1))
        self.ticks.itemChanged.connect(setting.changed)

    def value(self) -> object:
        ticked = self.ticks.ticked()
        return self._given if set(ticked) == set(self._given) and ticked else list(ticked) or None


class ColumnsInOrder(Columns):
    """They are in the order in which they were ticked."""

    def value(self) -> object:
        ticked = self.ticks.ticked()
        self._given = [name for name in dict.fromkeys((*self._given, *ticked)) if name in ticked]
        return self._given or None


class Text(Field):
    def __init__(self, setting: Setting, hint: str = "") -> None:
        given = exact_text(setting.given) if isinstance(setting.given, float) else setting.given
        self.widget = self.edit = field(
            setting.caption, "" if given is None else str(given), hint and setting.say(hint)
        )
        self.edit.textChanged.connect(setting.changed)

    def value(self) -> object:
        return self.edit.text().strip() or None


class Number(Text):
    def value(self) -> object:
        text = self.edit.text().strip()
        return text if text.endswith(("%", "％")) else typed_number(text) if text else None  # the step reads those


class Values(Field):
    GROWS = True

    def __init__(self, setting: Setting) -> None:
        self.widget = self.ticks = ValueList(setting.caption, setting.say, whole_line=True)
        self._given = list(map(str, setting.given or ()))
        self.ticks.itemChanged.connect(setting.changed)

    def show_values(self, values: Sequence[Category]) -> None:
        self.ticks.offer(_with_given(values, self._given, _MOST_VALUES), set(map(category_key, self._given)))
        self._given = []  # they were those of the first column

    def value(self) -> object:
        return list(self.ticks.ticked()) or None


class Replacements(Field):
    GROWS = True

    def __init__(self, setting: Setting) -> None:
        self._setting, self._slot = setting, Slot()
        self._given = {old: str(new) for old, new in (setting.given or {}).items()}
        self.rows: dict[str, tuple[QLineEdit, QCheckBox]] = {}
        self.widget = scrolling(stack(self._slot, None))

    def show_values(self, values: Sequence[Category]) -> None:
        """List words before numbers, as it is mostly they that need replacing."""
        say, grid, self.rows = self._setting.say, QGridLayout(), {}
        grid.setContentsMargins(0, 0, 4, 0)
        given = {category_key(old): new for old, new in self._given.items()}
        words_first = sorted(values, key=lambda value: value.key.lstrip("-.")[:1].isdigit())
        for place, value in enumerate(_with_given(words_first, list(self._given), _MOST_REPLACED)):
            name = value.label or say("(empty)")
            new, emptied = field(name, given.get(value.key, ""), say("(unchanged)"), 100), QCheckBox(say("Empty"))
            emptied.toggled.connect(new.setDisabled)
            emptied.setChecked(given.get(value.key) == "")
            for changed in (new.textChanged, emptied.toggled):
                changed.connect(self._setting.changed)
            for at, part in enumerate((Line(f"{name} ({value.count:,})"), new, emptied)):
                grid.addWidget(part, place, at)
            self.rows[value.label] = new, emptied
        self._given = {}
        self._slot.fill([holding(grid)])

    def value(self) -> object:
        typed = {
            old: "" if emptied.isChecked() else new.text().strip() or None for old, (new, emptied) in self.rows.items()
        }
        return {old: new for old, new in typed.items() if new is not None} or None


def _with_given(values: Sequence[Category], given: Sequence[str], most: int) -> list[Category]:
    """Return the first so many values, and all that the step names, also those that no row has."""
    keys = {category_key(text): text for text in given}
    shown = [value for at, value in enumerate(values) if at < most or value.key in keys]
    present = {value.key for value in shown}
    return [*shown, *(Category(key, text, 0) for key, text in keys.items() if key not in present)]

"""What the tests of every format ask of a file."""

import pytest

from medeval_gui.problems import Problem
from medeval_gui.tables.read.files import read_table


def cells(table):
    return {name: column.tolist() for name, column in table.columns.items()}


def refusal(path, **options):
    with pytest.raises(Problem) as caught:
        read_table(path, **options)
    return caught.value

import pytest

from medeval_gui import api


@pytest.fixture
def csv(tmp_path):
    def csv(table, name="grades.csv", **how):
        table.to_csv(tmp_path / name, index=False, **how)
        return tmp_path / name

    return csv


@pytest.fixture
def analysed(csv):
    return lambda table, **choices: api.classes(csv(table), **choices)

"""Each output of each invented study stays as it was recorded. A correction records its snapshots anew."""

import json

import pytest

from tests.released.outputs import differences, folder_of_tables, outputs
from tests.released.studies import HERE, STUDIES


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return folder_of_tables(tmp_path_factory.mktemp("released"))


@pytest.mark.parametrize("name", STUDIES)
def test_json_summary_workbook_and_report(name, folder):
    expected, found = json.loads((HERE / "snapshots" / f"{name}.json").read_bytes()), outputs(name, folder)
    assert list(differences(found, expected)) == []
    assert set(found.get("workbook", ())) == set(expected.get("workbook", ()))

import gc
import json
import os

import hypothesis
import pytest

os.environ["QT_QPA_PLATFORM"] = os.environ.get("MEDEVAL_TEST_PLATFORM", "offscreen")
os.environ["LANGUAGE"] = os.environ["LANG"] = "en_US.UTF-8"
os.environ.pop("LC_ALL", None)

hypothesis.settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis.settings.load_profile("seeded")


def pytest_collection_finish():
    """Spare the collector the loaded modules and tests, which it would go through after every window."""
    gc.collect()
    gc.freeze()


@pytest.fixture
def write(tmp_path):
    """Writes text or bytes to a file and gives its path."""

    def write(content, name="table.csv", encoding="utf-8"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
        return path

    return write


@pytest.fixture
def workbook(tmp_path):
    """Writes {sheet: rows} to an xlsx file; `edit` gets the last sheet."""
    import xlsxwriter

    def workbook(sheets, name="book.xlsx", edit=None):
        with xlsxwriter.Workbook(tmp_path / name) as book:
            for title, rows in sheets.items():
                sheet = book.add_worksheet(title)
                for index, row in enumerate(rows):
                    sheet.write_row(index, 0, row)
            if edit:
                edit(sheet)
        return tmp_path / name

    return workbook


@pytest.fixture
def medeval(capsys):
    """Runs the command line; gives its status, its output (parsed, if JSON) and its error text."""
    from medeval_gui.cli import main

    def medeval(*words):
        status = main([str(word) for word in words])
        out, error = capsys.readouterr()
        return status, json.loads(out) if out.startswith("{") else out, error

    return medeval


@pytest.fixture
def pdf_pages():
    """The text of each page, with all white space as single spaces."""
    import pypdf

    return lambda path: [" ".join(page.extract_text().split()) for page in pypdf.PdfReader(path).pages]

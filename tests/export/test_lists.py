from python_calamine import CalamineWorkbook


def test_only_row_numbers_and_scores_are_numbers(medeval, write, tmp_path):
    table = write("specimen,icd9,truth,Score\n23E10,250.10,1,0.90\n17,250.1,0,<0.1\n")
    assert medeval("evaluate", table, "--truth", "truth", "--score", "score", "--cases", tmp_path / "c.xlsx")[0] == 0
    assert CalamineWorkbook.from_path(tmp_path / "c.xlsx").get_sheet_by_index(0).to_python()[1:] == [
        [2, "True positive", "23E10", "1", 0.9, "250.10"],
        [3, "True negative", "17", "0", "<0.1", "250.1"],
    ]

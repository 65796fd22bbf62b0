"""A column gives the same answers however its reader cut it into chunks."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from medeval_gui.tables.cells.column import as_cells, end_to_end
from medeval_gui.tables.cells.dates import read_days
from medeval_gui.tables.cells.keys import by_id, by_value, category_key, id_key

texts = st.sampled_from(["", " ", "a", "A", "R01", "r01", "07", "7", "7.0", "７", "陽性", "A-1", "NA"])
chunks = st.lists(st.lists(texts, max_size=4), min_size=1, max_size=4)


@given(chunks, st.integers(-20, 20), st.integers(-20, 20))
def test_chunks_read_as_one_list(parts, start, stop):
    cells, plain = end_to_end(list(map(as_cells, parts))), [text for part in parts for text in part]
    assert [cells[row] for row in range(-len(plain), len(plain))] == 2 * plain
    assert cells[start:stop].tolist() == plain[start:stop]
    assert cells.are_blank().tolist() == [not text.strip() for text in plain]
    assert cells.matching("7").tolist() == ["7" in text for text in plain]
    codes, distinct = cells.distinct
    assert (distinct.tolist(), distinct[codes].tolist()) == (list(dict.fromkeys(plain)), plain)
    for keyed, key in ((by_id(cells), id_key), (by_value(cells), category_key)):
        assert keyed.keys.tolist() == list(dict.fromkeys(map(key, plain)))
        assert keyed.keys[keyed.codes].tolist() == list(map(key, plain))


MOMENTS = {
    "2025-03-05 14:30:15": "2025-03-05T14:30:15",
    "2025-03-06T09:05": "2025-03-06T09:05",
    "2025/3/7 9:05": "2025-03-07T09:05",
    "2025/03/08 下午 02:30": "2025-03-08T14:30",
    "2025-03-09": "2025-03-09",
}


@given(st.lists(st.lists(st.sampled_from(list(MOMENTS)), min_size=1, max_size=4), min_size=1, max_size=3))
def test_a_time_is_read_alike_among_any_others(parts):
    found = read_days(end_to_end(list(map(as_cells, parts))), "", None).seconds()
    expected = np.array([MOMENTS[text] for part in parts for text in part], "datetime64[s]")
    assert found.tolist() == expected.astype(int).tolist()

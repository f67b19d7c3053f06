from tests.powers import manual


def test_the_manual_lists_each_starter_row_as_the_data_has_it():
    assert manual.rows_section() in manual.PAGE.read_text("utf-8"), "Run: python -m tests.powers.manual"

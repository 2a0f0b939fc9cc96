import io

import openpyxl

from cardkit.i18n import language
from cardkit_widgets.sheets import to_csv, to_xlsx

ROW = [-100, 0.25, "-3+4", " @x", 'a"b;c,d']


def test_english():
    assert to_csv([], [ROW]).decode() == '\ufeff\r\n-100,0.25,"\'-3+4","\' @x","a""b;c,d"\r\n'


def test_french():
    with language("fr"):
        assert to_csv([], [ROW]).decode() == '\ufeff\r\n-100;0,25;"\'-3+4";"\' @x";"a""b;c,d"\r\n'


def test_a_workbook_keeps_text_as_text():
    row = [-100, 0.25, None, "=1+1", "3/8", "#N/A"]
    cells = openpyxl.load_workbook(io.BytesIO(to_xlsx(["a"], [[*row, "a\x07\uffff"]]))).active[2]
    assert [cell.value for cell in cells] == [*row, "a\ufffd\ufffd"]
    assert "".join(cell.data_type for cell in cells) == "nnnssss"

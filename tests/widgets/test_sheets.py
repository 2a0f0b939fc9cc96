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
    data = to_xlsx(["a"], [[-100, 0.25, None, "=1+1", "3/8", "#N/A", "a\x07"]])
    cells = openpyxl.load_workbook(io.BytesIO(data)).active[2]
    assert [cell.value for cell in cells] == [-100, 0.25, None, "=1+1", "3/8", "#N/A", "a\ufffd"]
    assert "".join(cell.data_type for cell in cells) == "nnnssss"

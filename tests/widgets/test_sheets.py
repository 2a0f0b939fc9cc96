from cardkit.i18n import language
from cardkit_widgets.sheets import to_csv

ROW = [-100, 0.25, "-3+4", " @x", 'a"b;c,d']


def test_english():
    assert to_csv([], [ROW]).decode() == '\ufeff\r\n-100,0.25,"\'-3+4","\' @x","a""b;c,d"\r\n'


def test_french():
    with language("fr"):
        assert to_csv([], [ROW]).decode() == '\ufeff\r\n-100;0,25;"\'-3+4";"\' @x";"a""b;c,d"\r\n'

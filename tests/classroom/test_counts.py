"""A teacher's table of results from real cards."""

import pytest

import cardkit as ck
from cardkit_widgets.classroom import counts
from cardkit_widgets.screen import File
from tests.classroom.desks import trials

ROWS = [("Zoé", {"yes": 9, "no": 11}), ("Table 2", {"yes": 5, "no": 15})]
PLAIN = "name,trials,successes\nZoé,20,9\nTable 2,20,5\n"


@pytest.mark.parametrize(
    "data",
    [
        PLAIN,
        PLAIN.replace(",", ";"),
        PLAIN.replace(",", "\t"),
        PLAIN.replace("\n", "\r\n").encode("utf-8-sig"),
        PLAIN.replace("\n", "\r").encode("cp1252"),
        PLAIN.encode("utf-16"),
        PLAIN.replace("name,trials,successes", "NAME, Trials ,SUCCESSES"),
        "Class 7B, Monday\n\n" + PLAIN.replace("\n", "\n,,\n\n"),
        PLAIN + "Total,40,14",
        "Nom;Essais;Succès\nZoé;20,0;9,0\nTable 2;20;5".encode("cp1252"),
        "nom;essais;fréquence\nZoé;20;0,45\nTable 2;20;25 %",
        'name,trials,frequency\nZoé,20,"0,45"\nTable 2,20,0.25',
        "Non\tOui\tPseudo\n11\t9\tZoé\n15\t5\tTable 2",
    ],
    ids=ascii,
)
def test_every_way_to_save_a_table_gives_the_same_rows(data):
    assert counts.read(data, "gabo") == ROWS


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("Ali,20,21", "do not agree"),
        ("Ali,20,0,45", "comma out of place"),
        ("Ali,20", "do not match the header"),
        ('Ali,"1,000",9', "thousands or a decimal"),
        ("Ali,20,4.5", "not a count"),
        ("Ali,20,-1", "not a count"),
        ("Ali,100001,9", "from 0 to 100000"),
        ("Ali,,9", "trials is missing"),
        ("zoé,20,9", "comes twice"),
        ("Total,41,14", "not the sum"),
    ],
)
def test_a_doubtful_row_is_named_and_nothing_is_added(teacher, row, cause):
    teacher.act("choose", "gabo")
    teacher.act("paste", {"table": PLAIN + row})
    assert "Row 4" in teacher.html and cause in teacher.html
    assert trials(teacher) == 0


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "No row of this table is a header"),
        (b"name,yes,no\n", "no results"),
        (b"name,yes,no,maybe\nA,1,2,3", "maybe"),
        (b"name,trials,frequency\nA,300,45%\nB,1001,45%", "Row 3.*does not tell"),
        (b"PK\x03\x04", "Save it as CSV"),
        (b"x" * 200_001, "limit is 200 kB"),
        (b"yes,no\n" + b"1,2\n" * 601, "at most 600"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_what_is_not_a_table_is_refused(data, cause):
    with pytest.raises(ck.BadInput, match=cause):
        counts.read(data, "gabo")


@pytest.mark.parametrize("lang", ["en", "fr"])
@pytest.mark.parametrize("activity", [*map(str, range(1, 14)), "ane"])
def test_the_empty_table_reads_back_once_filled(activity, lang):
    outcomes = list(counts.trial_of(activity).outcomes)
    tally = {key: n for n, key in enumerate(outcomes, 1)}
    with ck.language(lang):
        head = counts.template(activity)
    row = ";,"[lang == "en"].join(map(str, ["A", *tally.values()]))
    assert counts.read(head + row.encode(), activity) == [("A", tally)]


def test_a_table_counts_once_however_it_arrives(teacher):
    teacher.act("choose", "gabo")
    teacher.act("paste", {"table": PLAIN})
    teacher.act("drop", [File("again.csv", PLAIN.replace(",", ";").encode("cp1252"))])
    teacher.act("type_in", {":name": "ZOÉ", "yes": "9", "no": "11"})
    assert trials(teacher) == 40
    teacher.act("paste", {"table": "name,yes,no\nNew,1,1\nZoé,1,1"})
    assert "with other numbers" in teacher.html and trials(teacher) == 40

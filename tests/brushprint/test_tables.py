import pytest

from brushprint.errors import DataError
from brushprint.tables import read_table

COLUMNS = {"id": ["object number"], "path": [], "mean_0": []}
CLEAN = "id,path,mean_0\n0042,a/é.jpg,1.5\n7,b.jpg,-2.125\n"


@pytest.fixture
def read(tmp_path):
    def write_and_read(text, saved_as="utf-8", **options):
        (tmp_path / "list.csv").write_bytes(text.encode(saved_as))
        return read_table(tmp_path / "list.csv", COLUMNS, ["id", ("path", "mean_0")], **options)

    return write_and_read


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace(",", "\t"),
        "sep=;\nid;path;mean_0\n0042;a\\é.jpg;1,5\n7;b.jpg;-2,125\n",
        'Works, by id and path;;\n;;\nID; Path ;Mean 0\n\n0042;a/é.jpg;"1,5"\n;;\n7;b.jpg;−2,125',
        'id, path, mean_0,\n0042, "a/é.jpg", 1.5,,\nid,path,mean_0,\n7,b.jpg,-2125E-3\n',
        'ID,Note,Object Number,PATH,mean_0\n1,"two\nlines; ",0042,a/é.jpg,1.5\n2,,7,b.jpg,-2.125',
    ],
)
def test_reads_what_spreadsheets_save(read, tmp_path, text):
    rows = [(row["id"], row.path("path"), row.number("mean_0")) for row in read(text).rows]
    assert rows == [("0042", tmp_path / "a/é.jpg", 1.5), ("7", tmp_path / "b.jpg", -2.125)]


def test_cells_are_verbatim_and_lines_are_the_files(read):
    table = read('Title\n\nid,path\n" 1\n2 ",a\n\n=1+1\n')
    assert table.columns == ["id", "path"]
    assert [(row.line, row["id"], row["path"]) for row in table.rows] == [
        (4, " 1\n2 ", "a"),
        (7, "=1+1", ""),
    ]


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-16-le"])
def test_another_encoding_must_be_named(read, encoding):
    with pytest.raises(DataError, match=r"not UTF-8.*--encoding"):
        read(CLEAN, encoding)
    assert read(CLEAN, encoding, encoding=encoding).rows[0]["path"] == "a/é.jpg"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no column for id"),
        ("id,title\n1,x\n", "no column for path or mean_0; its headings are: id, title"),
        ("id,path,PATH\n1,a,b\n", "two columns headed 'path'"),
        ("id,mean_0\n1,2,5\n", "line 2 has more cells"),
        ('id,mean_0\n1,2\n"2,3\n3,4\n', "line 3 is not valid CSV"),
        ("id,mean_0\n1,nan\n", "line 2: mean_0 is 'nan', which is not a number"),
        ("id;mean_0\n1;1.234,5\n", "not a number"),
        ("id;mean_0\n1;0,5\n2;1.234\n", "line 3.*could be a fraction or thousands"),
        ('id,mean_0\n1,"1,234"\n', "could be a fraction or thousands"),
    ],
)
def test_an_unusable_table_names_the_cause(read, text, cause):
    with pytest.raises(DataError, match=cause):
        [row.number("mean_0") for row in read(text).rows]

"""CSV and Excel exports, in the layouts that museums and collection systems publish."""

import csv
import shutil

import openpyxl
import pytest

from brushprint.errors import DataError
from brushprint.fetch.links import Link

BIG, OTHER = "https://museum.example/big.jpg", "https://museum.example/other.jpg"
SMALL, PAGE = "https://museum.example/thumb?id=1", "https://museum.example/art/1"
SERVICE = "https://museum.example/pictures/1"

LAYOUTS = {
    "MoMA": (
        "Title,Artist,ArtistBio,AccessionNumber,ObjectID,URL,ImageURL",
        f"Irises,Hals,(Dutch),A1,79802,{PAGE},{BIG}",
    ),
    "MoMA, earlier": (
        "Title,Artist,AccessionNumber,ObjectID,URL,ThumbnailURL",
        f"Irises,Hals,A1,79802,{PAGE},{BIG}",
    ),
    "Met, joined with its API": (
        "Object Number,Object ID,Object Name,Title,Artist Role,Artist Prefix,Artist Display Name,"
        "Artist Alpha Sort,Link Resource,primaryImageSmall,primaryImage",
        f"A1,7,Painting,Irises,Artist|Publisher, | ,Hals|Cock,Hals|Cock,{PAGE},{SMALL},{BIG}",
    ),
    "Tate": (
        "id,accession_number,artist,artistRole,artistId,title,thumbnailCopyright,thumbnailUrl,url",
        f"1035,A1,Hals,artist,38,Irises,,{BIG},{PAGE}",
    ),
    "National Gallery of Art, joined": (
        "objectid,accessionnum,title,attributioninverted,attribution,iiifthumburl,iiifurl,viewtype",
        f"17387,A1,Irises,Hals,Hals,{SMALL},{BIG},primary",
    ),
    "Cleveland": (
        "id,accession_number,title,url,image_credit,creators,image_web,image_print,image_full",
        f"125249,A1,Irises,{PAGE},,Hals,{BIG},,",
    ),
    "Rijksmuseum": (
        "objectInventoryNumber,objectPersistentIdentifier,objectTitle[1],objectType[1],"
        "objectCreator[1],objectCreationDate[1],objectImage",
        f"A1,{PAGE},Irises,schilderij,Hals,1630,{BIG}",
    ),
    "SMK": (
        "object_number,titles,artist,frontend_url,has_image,image_thumbnail,image_iiif_id",
        f"A1,Irises,Hals,{PAGE},True,{SMALL},{BIG}",
    ),
    "Carnegie": (
        "title,accession_number,id,web_url,image_url,full_name",
        f"Irises,A1,things/0ffb,{PAGE},{BIG}|{OTHER},Hals",
    ),
    "Walters, joined": (
        "ObjectID,AccessionNumber,Title,Creators,ImageURL,Filename,MediaType,MediaView",
        f"39420,A1,Irises,Hals,{BIG},PS1_A1_Fnt.jpg,Image,front",
    ),
    "Joconde, with a column of its own": (
        "Reference|Auteur|Numero_inventaire|Precisions_sur_l_auteur|Presence_image|Titre|Cliché",
        f"000PE1|Hals|A1|élève de Mander|oui|Irises|{BIG}",
    ),
    "Joconde's field codes": ("REF;INV;AUTR;TITR;IMAGE;IMG", f"000PE1;A1;Hals;Irises;oui;{BIG}"),
    "Adlib": (
        "priref,object_number,title,title,creator,creator,creator.role,creator.role,"
        "reproduction.reference",
        f"7,A1,Irises,Irissen,Hals,Cock,schilder,uitgever,{BIG}",
    ),
    "MuseumPlus": (
        "Inv. Nr.;Künstler/in;Titel;Datierung;Bild 1;Bild 2",
        f"A1;Hals;Irises;um 1630;;{BIG}",
    ),
    "Omeka": (
        "Item Id,Item URI,Dublin Core:Title,Dublin Core:Creator,file",
        f'A1,{PAGE},Irises,Hals,"{BIG}, {OTHER}"',
    ),
    "a page's URL beside an unknown heading": (
        "ID,Title,Artist,URL,Digital asset",
        f"A1,Irises,Hals,{PAGE},{BIG}",
    ),
    "a picture's URL beside a thumbnail": (
        "ID,Title,Artist,Thumbnail,URL",
        f"A1,Irises,Hals,{SMALL},{BIG}",
    ),
}


@pytest.fixture
def written(tmp_path):
    def write(*lines):
        (tmp_path / "export.csv").write_text("\n".join(lines), encoding="utf-8")
        return tmp_path / "export.csv"

    return write


def facts(entry):
    subject = entry.subject
    return subject.object_number or subject.id, subject.title, subject.attributed_to, entry.image


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_published_layout_needs_no_option(entries, written, tmp_path, layout):
    lines = LAYOUTS[layout]
    book = openpyxl.Workbook()
    for row in csv.reader(lines, delimiter=max(",;|", key=lines[0].count)):
        book.active.append(row)
    book.save(tmp_path / "export.xlsx")
    for source in (written(*lines), tmp_path / "export.xlsx"):
        assert list(map(facts, entries(source))) == [("A1", "Irises", "Hals", Link(BIG))]


@pytest.mark.parametrize(
    ("name", "number", "ending"),
    [
        ("cleveland", "1947.209", "_print.jpg"),
        ("cmoa", "2014.80.3", "irn=135617&size=Medium"),
        ("nga", "17387", "893ea328206c"),
        ("omeka-classic", "1", "/a.jpg"),
        ("tate", "A00001", "_8.jpg"),
    ],
)
def test_the_museums_own_headers_are_read(entries, examples, name, number, ending):
    (entry,) = entries(examples / "exports" / f"{name}.csv")
    assert facts(entry)[0] == number
    assert entry.image.url.endswith(ending)


@pytest.mark.parametrize(
    ("cell", "chosen"),
    [
        *((f"gone.jpg{mark}1.jpg{mark}2.jpg", "1.jpg") for mark in ("|", "; ", ",", "\n")),
        ("['1.jpg', '2.jpg']", "1.jpg"),
        ("a\xa0b.jpg", "a\xa0b.jpg"),
        ("1_verso.jpg|1_xray.jpg|1.jpg", "1.jpg"),
        ("Sower; study, 1888.jpg", "Sower; study, 1888.jpg"),
        ("Sower; study, 1888.jpg; 1.jpg", "Sower; study, 1888.jpg"),
        *((f"{BIG}{mark}{OTHER}", BIG) for mark in (" | ", ";", ",", " ", "\r\n", "^^")),
        (f"gone.jpg;{BIG}", BIG),
        (f"{SERVICE}/full/!900,900/0/default.jpg;v=1|2", None),
    ],
)
def test_a_cell_may_name_several_pictures(entries, export, tmp_path, cell, chosen):
    for name in ("1_verso.jpg", "1_xray.jpg", "a\xa0b.jpg", "Sower; study, 1888.jpg"):
        (tmp_path / name).touch()
    (entry,) = entries(export(("1", "", cell)))
    chosen = chosen or cell
    assert entry.image == (Link(chosen) if "://" in chosen else tmp_path / chosen)


@pytest.mark.parametrize("cells", ["gone.jpg|1_verso.jpg,", "gone.jpg,1_xray.jpg"])
def test_no_other_view_stands_in_for_a_front_that_is_absent(entries, written, tmp_path, cells):
    for name in ("1_verso.jpg", "1_xray.jpg"):
        (tmp_path / name).touch()
    (entry,) = entries(written("ID,Image 1,Image 2", f"1,{cells}"))
    assert entry.image == tmp_path / "gone.jpg"


def test_a_column_headed_attribution_may_qualify_the_artist(entries, written):
    cells = "Circle of", "Follower of Hals", "Courtesy of the museum"
    rows = (f"1,Hals,{cell},{BIG}" for cell in cells)
    found = entries(written("ID,Artist,Attribution,Image", *rows))
    assert [facts(entry)[2] for entry in found] == ["Circle of Hals", "Follower of Hals", "Hals"]


def test_a_row_without_a_picture_does_not_fall_back_to_its_web_page(entries, written):
    _, without = entries(written("ID,URL,ImageURL", f"1,{PAGE},{BIG}", f"2,{PAGE},"))
    assert "no picture" in str(without.image) and "--image-column" in str(without.image)


def test_a_url_is_the_picture_where_no_other_column_holds_urls(entries, written):
    (entry,) = entries(written("ID,Photo,Thumbnail,URL", f"1,A. Photographer,,{SERVICE}"))
    assert entry.image == Link(SERVICE)


def test_a_column_for_the_view_marks_backs_and_keeps_x_rays_out(entries, written):
    rows = [f"1,Irises,{BIG},{view}" for view in ("front", "back", "X-ray")]
    front, back, x_ray = entries(written("ID,Title,ImageURL,MediaView", *rows))
    assert (front.subject.title, back.subject.title) == ("Irises", "Irises – back")
    assert "technical image (X-ray)" in str(x_ray.image)


@pytest.mark.parametrize(
    ("lines", "named", "remedy"),
    [
        (("Nr,Path", "1,a.jpg"), {}, "headings are: Nr, Path. Name the right one with --id-column"),
        (("Object Number,Link Resource", f"1,{PAGE}"), {}, "right one with --image-column"),
        (("ID,Day,Night", f"1,{BIG},{OTHER}"), {}, "'Day' and 'Night'.*--image-column"),
        (("ID,Path", "1,a.jpg"), {"artist": "Hand"}, "headed 'Hand'.*as --artist-column"),
    ],
)
def test_an_error_names_the_option_that_would_help(entries, written, lines, named, remedy):
    with pytest.raises(DataError, match=remedy):
        entries(written(*lines), **named)


def test_a_run_in_which_every_picture_fails_names_the_option(catalog, export, server, capsys):
    page = server.add("/art/1", b"<!doctype html>")
    assert "web page" in catalog(export(("1", page), header=("ID", "URL")))[0]["error"]
    assert "--image-column" in capsys.readouterr().err


def test_a_folder_outlives_a_new_column_of_numbers(catalog, export, scored, tmp_path):
    (before,) = catalog(export(("7", "0.jpg"), header=("id", "file")))
    source = export(("7", "A1", "0.jpg"), header=("id", "accession_number", "file"))
    (after,) = catalog(source)
    assert (after["object_number"], after["record"], len(scored)) == ("A1", before["record"], 1)
    shutil.rmtree(tmp_path / "out" / ".progress")
    assert catalog(source) == [after]


def test_a_file_in_another_case_is_scored_and_outlasts_an_outage(catalog, export, tmp_path):
    source = export(("1", "", "0.JPG"))
    (row,) = catalog(source)
    (tmp_path / "0.jpg").unlink()
    (kept,) = catalog(source)
    assert row["verdict"] and kept["not_checked"] and kept["distance"] == row["distance"]

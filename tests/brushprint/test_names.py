import pytest

from brushprint.names import Match, display_name, first_year, match_name, name_key, names_nobody


@pytest.mark.parametrize(
    "spellings",
    [
        ["van-gogh", "Van Gogh", "van_gogh.", "VanGogh"],
        ["Cézanne", "Ce\u0301zanne", "CEZANNE"],
        ["Naïve Art", "naive_art", "NaiveArt"],
        ["Colour Field", "color-field"],
        ["Krøyer", "Kroyer"],
        ["B&W", "B+W"],
    ],
)
def test_spellings_of_a_name_have_one_key(spellings):
    assert len(set(map(name_key, spellings))) == 1


def test_marks_that_make_another_letter_count():
    assert name_key("ゴッホ") != name_key("コッホ")


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("van-gogh", "van Gogh"),
        ("Cézanne", "Cézanne"),
        ("paul_cézanne", "Paul Cézanne"),
        ("Vincent_van_Gogh", "Vincent van Gogh"),
        ("henri de toulouse-lautrec", "Henri de Toulouse-Lautrec"),
        ("Toulouse-Lautrec", "Toulouse-Lautrec"),
        ("joos-de-momper-ii", "Joos de Momper II"),
        ("pieter-bruegel-the-elder", "Pieter Bruegel the Elder"),
        ("葛飾北斎", "葛飾北斎"),
    ],
)
def test_a_name_is_shown_as_people_write_it(name, shown):
    assert display_name(name) == shown


ELDER = "Pieter Bruegel the Elder"
MATCHES = {
    ("van-gogh", Match.SAME): [
        *("Gogh, Vincent van", "Vincent van Gogh (1853–1890)", "GOGH Vincent van", "VanGogh"),
        *("V. van Gogh", "Vincent van Gogh, Dutch, 1853-1890", "Gogh, Vincent van, 1853-1890."),
        *("Vincent van Gogh (Dutch, Zundert 1853–1890 Auvers)", "Van Gogh (Vincent)", "vangogh"),
        *(
            "Vincent van Gogh (painter)",
            "<p>Van&nbsp;Gogh</p>",
            "Vincent van Gogh\nDutch, 1853-1890",
        ),
    ],
    ("van-gogh", Match.ASSOCIATED): [
        *("after van Gogh", "Workshop of Vincent van Gogh", "circle-of-van-gogh", "not-van-gogh"),
        *("Gogh, Vincent van (d'après)", "Umkreis des Vincent van Gogh", "naar Vincent van Gogh"),
        *("bottega di Van Gogh", "Taller de Van Gogh", "Formerly attributed to van Gogh"),
        *("Van Gogh (copy, 1853-1890)", "In the manner of Vincent van Gogh"),
    ],
    ("van-gogh", Match.ATTRIBUTED): [
        *("Attributed to Vincent van Gogh", "van Gogh (?)", "van Gogh?", "attribué à Van Gogh"),
        *("van Gogh, zugeschrieben", "toegeschreven aan Van Gogh", "van Gogh and workshop"),
    ],
    ("van-gogh", Match.AMBIGUOUS): [
        *(
            "van Gohg",
            "Theo van Gogh",
            "van Gogh drawings",
            "VanGogh2",
            "Van Gogh after Millet",
            "Vincent van Gogh|Paul Gauguin",
        ),
    ],
    ("van-gogh", Match.DIFFERENT): ["anthony-van-dyck", "Jan van Goyen", "after Monet", "van", ""],
    ("Vincent van Gogh", Match.DIFFERENT): ["Theo van Gogh", "Vincent van der Vinne"],
    ("Vincent van Gogh", Match.AMBIGUOUS): ["vangogh", "Vincent van Gough"],
    ("Monet", Match.DIFFERENT): ["Manet", "Édouard Manet"],
    ("Anna Boch", Match.SAME): ["Boch, Anna (1848?–after 1935)", "BOCH Anna"],
    ("Frans Hals", Match.SAME): ["Hals, Frans 1582 - ca. 1666", "Frans Hals (1582–after c. 1666)"],
    ("Anna Boch", Match.AMBIGUOUS): ["Boch", "A. Boch", "Anna Rosalie Boch"],
    ("Anna Boch", Match.DIFFERENT): ["Eugène Boch", "E. Boch", "Boch (Eugène)"],
    (ELDER, Match.SAME): ["Bruegel, Pieter, I", "Pieter Bruegel d. Ä.", "Pieter Bruegel de Oude"],
    (ELDER, Match.DIFFERENT): [
        *("Pieter Bruegel the Younger", "Pieter Brueghel II", "Pieter Bruegel le Jeune"),
        *("Pieter Bruegel d. J.", "Jan Brueghel the Elder"),
    ],
    (ELDER, Match.AMBIGUOUS): ["Pieter Bruegel", "Pieter Brueghel the Elder"],
    ("Pieter Bruegel (1525–1569)", Match.AMBIGUOUS): ["Pieter Bruegel (1564–1638)"],
    ("Workshop of Rembrandt", Match.SAME): ["Rembrandt van Rijn (workshop)"],
    ("Workshop of Rembrandt", Match.ASSOCIATED): ["Rembrandt", "After Rembrandt"],
    ("painter-1", Match.DIFFERENT): ["painter-2", "painter-12"],
    ("painter-a", Match.DIFFERENT): ["painter-b"],
}


@pytest.mark.parametrize(("artist", "match"), MATCHES)
def test_what_a_registrars_name_says_of_the_artist(artist, match):
    names = MATCHES[artist, match]
    assert {name: match_name(name, artist) for name in names} == dict.fromkeys(names, match)


def test_a_placeholder_names_nobody():
    assert all(map(names_nobody, ["Unknown", "anoniem", "?", "-", "N/A", "Anonymous (Dutch)"]))
    assert not any(map(names_nobody, ["Monet", "Master of Pulkau", "other", "various"]))


@pytest.mark.parametrize(
    ("date", "year"),
    [("c. 1888", 1888), ("1888–89", 1888), ("12/06/1889", 1889), ("n.d.", None), ("43831", None)],
)
def test_a_dates_first_year(date, year):
    assert first_year(date) == year


def test_a_folder_s_name_gets_its_painter_s_accents_back():
    names = ["cezanne", "albrecht-durer", "jean-honore fragonard"]
    assert list(map(display_name, names)) == ["Cézanne", "Albrecht Dürer", "Jean-Honoré Fragonard"]

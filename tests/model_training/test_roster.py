import pytest

from brushprint.errors import DataError
from brushprint.names import Hand
from model_training.aliases import read_aliases
from model_training.roster import Named, namesakes, roster


@pytest.fixture
def aliases(tmp_path):
    def read(*rows):
        (tmp_path / "aliases.csv").write_text("\n".join(["Alias;Artist", *rows]))
        return read_aliases(tmp_path / "aliases.csv")

    return read


def painters(names, *arguments, **options):
    found = roster(names, *arguments, **options)
    return [found[name].painter for name in names]


KNOWN = {
    "vincent-van-gogh": ["Gogh, Vincent van", "vangogh", "Van Gogh", "Vincent van Gogh (1853–90)"],
    "paul-cezanne": ["Cézanne, Paul", "CEZANNE Paul (peintre)", "Ce\u0301zanne"],
    "titian": ["Tiziano Vecellio", "Titian (Tiziano Vecellio)", "Tizian"],
    "william-turner": ["Turner, Joseph Mallord William", "J.M.W. Turner"],
    "joshua-reynolds": ["Reynolds, Sir Joshua", "Sir Joshua Reynolds (British painter)"],
    "alfred-sisley": ["Alfred Sisley\nBritish, born France, 1839-1899"],
    "el-greco": ["El Greco (Domenikos Theotokopoulos)"],
    "hiroshige": ["Utagawa Hiroshige"],
}


def test_registrars_names_join_the_known_painters():
    for painter, names in KNOWN.items():
        assert painters(names, list(KNOWN)) == [painter] * len(names)


def test_relatives_and_namesakes_do_not_join_a_known_painter():
    names = ["Theo van Gogh", "Turner of Oxford, William", "Utagawa Hiroshige II", "Emilio Greco"]
    assert painters(names, list(KNOWN)) == names


def test_a_year_of_work_or_death_is_no_second_birth():
    names = ["Cézanne (1839–1906)", "Cézanne (active 1860–1906)", "Cézanne (d. 1906)"]
    names += ["Cézanne (died after c. 1905)", "Cézanne (?–1906)", "Cézanne, fl. 1880"]
    assert set(painters(names, list(KNOWN))) == {"paul-cezanne"}


def test_a_famous_name_with_a_namesakes_dates_is_the_namesakes():
    known = ["pieter-bruegel", "william-turner", "canaletto"]
    names = ["Pieter Bruegel (1564–1638)", "Turner, William (1789–1862)", "Canaletto (1722–1780)"]
    famous = ["Pieter Bruegel (c. 1525/30–1569)", "William Turner (1775–1851)", "Canaletto"]
    assert painters(names, known) == names
    assert painters(names + famous, known) == names + known


def test_remarks_after_a_name_leave_it_the_painters_own():
    names = [
        "Sir Joshua Reynolds, P.R.A.",
        "Joshua Reynolds RA",
        "Joshua Reynolds (British School)",
    ]
    names += ["Joshua Reynolds (painter, 18th century)", "Joshua Reynolds; after Titian"]
    names += ["Joshua Reynolds, Plympton 1723 - London 1792"]
    assert set(painters(names, list(KNOWN))) == {"joshua-reynolds"}
    assert painters(["Smith, R.A.", "Smith"]) == ["Smith, R.A.", "Smith"]


def test_a_painter_is_spelled_as_most_works_spell_them():
    assert set(painters(["BOCH Anna", "Anna Boch", "Boch, Anna (1848–1936)", "Anna Boch"])) == {
        "Anna Boch"
    }


def test_two_of_one_name_are_told_apart_by_their_dates():
    names = ["Jan Roe (1525–1569)", "Roe, Jan (1527-1569)", "Jan Roe (1564–1638)", "Jan Roe"]
    assert painters(names) == [names[0], names[0], names[2], names[3]]


@pytest.mark.parametrize(
    "name",
    [
        *("", "?", "Unknown", "anoniem", "Anonymous, French, 19th century", "Flemish"),
        *("Unknown Dutch artist", "Italian School", "École française du XVIIIe siècle"),
        *("North Italian, 16th century", "Italian, Siena", "French (c. 1750)", "French School"),
        *("Unbekannter Meister", "Неизвестный художник", "Niederländisch", "Pittore veneto"),
        *("Not recorded", "Various artists", "China", "Japan, Edo period", "Deutsch, um 1500"),
    ],
)
def test_a_placeholder_or_a_school_is_no_painter(name):
    assert roster([name])[name] == Named("", Hand.OWN)


def test_a_painter_may_be_named_like_a_school():
    names = ["French, Jared", "Daniel Chester French", "Master of Pulkau", "Domenico Veneto", "Xi"]
    names += ["Master of 1518", "Master C", "painter-1"]
    assert painters(names) == names


@pytest.mark.parametrize(
    ("hand", "forms"),
    [
        (Hand.OTHER, "Workshop of {}|{} (Werkstatt)|atelier de {}|bottega di {}|{}, taller de"),
        (Hand.OTHER, "after {}|nach {}|{} (d’après)|naar {}|copia da {}|{}, мастерская"),
        (Hand.OTHER, "Circle of {}|Umkreis {}|entourage de {}|omgeving van {}|círculo de {}"),
        (Hand.OTHER, "{}werkstatt|{}schule|{}, foll. of|{}, Flemish, school of"),
        (Hand.OTHER, "{}; Kopie|Snyders; workshop of {}|Rubens; after {}|after {}; after Titian"),
        (Hand.UNCERTAIN, "{} & workshop|att. to {}|{} (given to)"),
        (Hand.UNCERTAIN, "Attributed to {}|{}, zugeschrieben|attribué à {}|{} (attr.)|{}?"),
        (Hand.UNCERTAIN, "toegeschreven aan {}|attribuito a {}|atribuido a {}|{} and workshop"),
    ],
)
def test_a_qualified_name_is_not_the_painters_own(hand, forms):
    names = [form.format("Rubens") for form in forms.split("|")]
    found = roster([*names, "Rubens"])
    assert {name: found[name] for name in names} == dict.fromkeys(names, Named("", hand))


def test_names_that_may_be_one_persons_are_found():
    names = ["Boch", "Anna Boch", "Anna Klein", "Pieter Bruegel", "Pieter Brueghel", "Pieter Boel"]
    assert namesakes([*names, "Monet", "Manet"]) == [(0, 1), (3, 4)]


def test_aliases_join_names_in_any_form_and_keep_qualifiers(aliases):
    listed = aliases("Il Sodoma;Giovanni Bazzi", "Vincent;Gogh, Vincent van")
    names = ["Sodoma, Il (1477–1549)", "Bazzi, Giovanni", "Vincent", "Workshop of Il Sodoma"]
    expected = ["Giovanni Bazzi", "Giovanni Bazzi", "vincent-van-gogh", ""]
    assert painters(names, list(KNOWN), listed) == expected


def test_a_listed_artist_is_a_person_whatever_the_name_seems_to_say(aliases):
    name = "Schuler, Théophile"
    assert painters([name]) == [""]
    assert painters([name], aliases=aliases("T. Schuler;Théophile Schuler")) == [
        "Théophile Schuler"
    ]


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (["Vincent;van Gogh", "Vincent;Monet"], "line 3.*cannot mean both"),
        (["Bazzi;Sodoma", "Sodoma;Giovanni Bazzi"], "line 3.*cannot mean both"),
        (["Vincent;"], "line 2 needs both"),
    ],
)
def test_a_faulty_file_of_aliases_is_refused(aliases, rows, message):
    with pytest.raises(DataError, match=message):
        aliases(*rows)

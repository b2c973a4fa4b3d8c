"""LIDO XML."""

import tracemalloc

import pytest

from brushprint.catalog.readers.lido import stream
from brushprint.errors import DataError
from brushprint.fetch.links import Link

TERMS = "http://terminology.lido-schema.org"
BIG, OTHER = "https://museum.example/big.jpg", "https://museum.example/other.jpg"


def tags(path, content, attributes=""):
    """The content within each of the path's elements. The attributes go on the outermost."""
    outer, _, inner = path.partition("/")
    return f"<lido:{outer} {attributes}>{tags(inner, content) if inner else content}</lido:{outer}>"


def actor(name, role="", qualifier="", display=""):
    parts = tags("actor/nameActorSet/appellationValue", name) + tags("roleActor/term", role)
    parts += tags("attributionQualifierActor", qualifier)
    return tags("eventActor", tags("displayActorInRole", display) + tags("actorInRole", parts))


def event(*actors, kind="<lido:term>Production</lido:term>"):
    return tags("eventSet/event", tags("eventType", kind) + "".join(actors))


def link(name, kind=""):
    return tags("resourceRepresentation/linkResource", name, f'lido:type="{kind}"')


def resource(*parts):
    return tags("resourceSet", "".join(parts))


def record(number="A1", titles=None, events=None, resources=None):
    titles = titles or tags("titleSet/appellationValue", "Forêt &amp; pré")
    keepers = tags("repositorySet/workID", "Old 9", 'lido:type="former"')
    keepers += tags("repositorySet/workID", number, 'lido:type="current"')
    identity = tags("titleWrap", titles) + tags("repositoryWrap", keepers)
    description = tags("objectIdentificationWrap", identity)
    description += tags("eventWrap", events or event(actor("Hals", "painter")))
    return tags(
        "lido",
        tags("lidoRecID", "museum/7")
        + tags("descriptiveMetadata", description, 'xml:lang="fr"')
        + tags("administrativeMetadata/resourceWrap", resources or resource(link(BIG))),
        'xmlns:lido="http://www.lido-schema.org"',
    )


def wrapped(*records):
    return tags("lidoWrap", "\n".join(records), 'xmlns:lido="http://www.lido-schema.org"')


@pytest.fixture
def read(entries, tmp_path):
    def write_and_read(text, saved_as="utf-8", name="export.xml", **options):
        (tmp_path / name).write_bytes(text.encode(saved_as))
        return entries(tmp_path / name, **options)

    return write_and_read


def test_a_lido_export_is_assessed(catalog, export, tmp_path):
    first = record(resources=resource(link("0.JPG")))
    (tmp_path / "a.xml").write_text(wrapped(first, record("", resources=resource())), "utf-8")
    good, bad = catalog(tmp_path / "a.xml")
    assert (good["id"], good["title"], good["attributed_to"]) == ("A1", "Forêt & pré", "Hals")
    assert good["verdict"] and bad["id"] == "museum/7" and "linkResource" in bad["error"]


@pytest.mark.parametrize(
    ("text", "options"),
    [
        (record(), {"name": "harvest"}),
        (f"<OAI-PMH><record><metadata>{record()}</metadata></record></OAI-PMH>", {}),
        (wrapped(record()).replace("lido:", "").replace("xmlns:lido", "xmlns"), {}),
        ("\ufeff<!DOCTYPE lido>" + record().replace(">A1<", ">\r\n  <![CDATA[A1]]> <"), {}),
        (f'<?xml version="1.0" encoding="UTF-16"?>{record()}', {"saved_as": "utf-16"}),
        (f'<?xml version="1.0" encoding="windows-1252"?>{record()}', {"saved_as": "cp1252"}),
        (record(), {"saved_as": "cp1252", "encoding": "cp1252"}),
    ],
    ids=range(7),
)
def test_any_wrapping_prefix_and_encoding_is_read(read, text, options):
    (entry,) = read(text, **options)
    assert (entry.subject.id, entry.subject.title, entry.image) == ("A1", "Forêt & pré", Link(BIG))


def test_the_back_does_not_stand_in_for_a_front_that_is_absent(read, tmp_path):
    back = resource(link(OTHER), tags("resourcePerspective/term", "verso"))
    (entry,) = read(record(resources=resource(link("gone.jpg")) + back))
    assert entry.image == tmp_path / "gone.jpg"


def test_a_folder_of_records_is_one_catalogue(entries, tmp_path):
    for number in "ba":
        (tmp_path / f"{number}.xml").write_text(record(number), "utf-8")
    assert [entry.subject.id for entry in entries(tmp_path)] == ["a", "b"]


def test_the_preferred_title_is_taken_in_english(read):
    marks = {"Study": 'lido:pref="alternate" xml:lang="en"', "Forêt": "", "Wood": 'xml:lang="en"'}
    titles = "".join(tags("titleSet", tags("appellationValue", *it)) for it in marks.items())
    assert read(record(titles=titles))[0].subject.title == "Wood"


@pytest.mark.parametrize(
    ("events", "attribution"),
    [
        (event(actor("Dealer"), kind=tags("term", "Acquisition")) + event(actor("Hals")), "Hals"),
        (event(actor("Hals"), kind=tags("conceptID", f"{TERMS}/lido00007")), "Hals"),
        (event(actor("Hals"), kind=f'<skos:Concept rdf:about="{TERMS}/lido00012"/>'), "Hals"),
        (
            event(actor("Hals", qualifier="Umkreis"), kind=tags("term", "Herstellung")),
            "Umkreis Hals",
        ),
        (event(actor("Hals", qualifier=tags("term", "circle of"))), "circle of Hals"),
        (event(actor("Hals", display="Follower of Hals, 1630")), "Follower of Hals, 1630"),
        (event(actor("", display="Frans Hals"), actor("Cock", "Verleger")), "Frans Hals"),
        (event(actor("Rubens"), actor("Snyders"), tags("eventActor", "")), "Rubens; Snyders"),
    ],
    ids=range(8),
)
def test_the_makers_are_those_of_the_production(read, events, attribution):
    assert read(record(events=events))[0].subject.attributed_to == attribution


@pytest.mark.parametrize(
    "resources",
    [
        resource(link(OTHER, "image_thumb"), link(BIG, "image_master"), link("A1-baksida.tif")),
        resource(link(OTHER, f"{TERMS}/lido00451"), link(BIG, f"{TERMS}/lido00464")),
        resource(link(OTHER, "thumb")) + resource(link(BIG)),
        resource(link(OTHER), tags("resourcePerspective/term", "Rückseite")) + resource(link(BIG)),
        resource(link(OTHER), tags("resourceType/term", "X-ray")) + resource(link(BIG, "thumb")),
        resource(link("https://museum.example/guide", "provided_audio")) + resource(link(BIG)),
        resource(link("on-the-museums-server.tif", "image_master"), link(BIG)),
    ],
    ids=range(7),
)
def test_the_best_picture_of_the_front_is_taken(read, resources):
    assert read(record(resources=resources))[0].image == Link(BIG)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (wrapped(record())[:-30], r"not valid XML \(.*line 1"),
        ("", "not valid XML"),
        ('<?xml version="1.0" encoding="nonesuch"?><lido/>', "not valid XML.*--encoding"),
        ("<adlibXML><record/></adlibXML>", "no LIDO record"),
        ('<!DOCTYPE a [<!ENTITY b "c">]><lido>&b;</lido>', "entity 'b'"),
        ('<!DOCTYPE a [<!ENTITY b SYSTEM "notes.txt">]><lido>&b;</lido>', "entity 'b'"),
        ('<!DOCTYPE a SYSTEM "own.dtd"><lido>&b;</lido>', "entity 'b'"),
        (f"<lido>{'<a>' * 200_000}", "without the end of a <lido> record"),
    ],
    ids=range(8),
)
def test_unusable_xml_is_refused_with_its_cause(read, monkeypatch, text, cause):
    monkeypatch.setattr(stream, "MAX_RECORD_BYTES", 2**19)
    with pytest.raises(DataError, match=cause):
        read(text)


def test_a_long_file_is_never_held_whole(entries, tmp_path):
    noted = record().replace("</lido:lido>", f"<note>{'word ' * 20_000}</note></lido:lido>")
    (tmp_path / "long.xml").write_text(wrapped(*[noted] * 200), "utf-8")
    tracemalloc.start()
    try:
        assert len(entries(tmp_path / "long.xml")) == 200
        assert tracemalloc.get_traced_memory()[1] < len(noted) * 200 / 4
    finally:
        tracemalloc.stop()

"""The catalogue's own attribution, from every reader to every writer."""


def test_an_export_gives_its_attribution_with_the_words_around_it(catalog, export):
    header = ("ID", "Artist Prefix", "Artist Display Name", "Hand", "Path")
    source = export(("1", "Workshop of", "Rembrandt", "Bol", "0.jpg"), header=header)
    assert catalog(source)[0]["attributed_to"] == "Workshop of Rembrandt"
    assert catalog(source, "--artist-column", "Hand")[0]["attributed_to"] == "Workshop of Bol"

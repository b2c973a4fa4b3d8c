"""The headings by which every command recognises a list's columns.

Each column's headings stand best first. Case, accents, spaces and punctuation do not count.
"""


def _listed(*lines: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(heading for line in lines for heading in line.split(", ")))


_FILES = (
    "path, image path, file path, image file, file, file name, image file name, picture path, "
    "picture file, relative path, datei, dateiname, pfad, dateipfad, bilddatei, fichier, "
    "nom de fichier, nom du fichier, chemin, bestand, bestandsnaam, pad, percorso, nome file, "
    "archivo, nombre de archivo, fichero, ruta, arquivo, ficheiro, caminho, fil, filnamn, plik, "
    "image files, files, file names, image file names, original file name, media file, "
    "media file name, image location, local path, bildpfad, fichier image, filnavn"
)
_PICTURES = (
    "image, picture, photo, photograph, img, image name, bild, abbildung, afbeelding, immagine, "
    "imagen, imagem, foto, images, pictures, photos, object image, main image, "
    "reproduction reference, image reference, media reference, bilder, "
    "abbildungen, afbeeldingen, billede, bilde, kuva, zdjęcie"
)
_TITLES = (
    "title, object title, primary title, titel, titre, name, label, caption, artwork title, "
    "work title, title of work, painting title, titles, dc title, dcterms title, "
    "dublin core title, werktitel, objekttitel, bildtitel, titre de l'œuvre, titolo, título, "
    "títol, tittel, tytuł, název, object title 1, main title, display title, titr, title en, "
    "title english, english title, titel de, titel nl, titre fr, obj title txt, "
    "obj object title vrt"
)

_NUMBERS = (
    "object number, object no, accession number, accession no, inventory number, inventory no"
)
_OTHER_NUMBERS = (
    "inv no, inv nr, inventarisnummer, objektnummer, inventarienummer, n° d'inventaire, "
    "numero di inventario, numero d'inventario, número de inventario, inventario, "
    "numer inwentarza, object inventory number, accession num, main reference number, "
    "numéro inventaire, inv, inventar nr, ident nr, objekt nr, museum number, acc no, acno, "
    "obj object number txt"
)

HEADINGS: dict[str, tuple[str, ...]] = {
    "id": _listed(
        "id",
        _NUMBERS,
        "object id, identifier, objectnummer, inventarnummer, numéro d'inventaire, ref",
        _OTHER_NUMBERS,
        "item id, dc identifier, dcterms identifier, dublin core identifier, "
        "depicts tms object id, system number, reference, uuid, priref, irn, record number, "
        "record id, artwork id, work id, objekt id, obj id, idno, identifiant",
    ),
    # The number by which a curator knows the object, where `id` is that of a database.
    "object_number": _listed(
        _NUMBERS, "objectnummer, inventarnummer, numéro d'inventaire", _OTHER_NUMBERS
    ),
    # A list of files has one column for its pictures.
    "path": _listed("path, file, file name, image", _FILES, _PICTURES),
    # A catalogue may have two, a file and a URL, though either may hold either.
    "image_file": _listed(_FILES),
    "image_url": _listed(
        "image url, image, iiif url, iiif, iiif manifest, manifest url, manifest, primary image, "
        "primary image url, image link, picture, media, image print, image full, image web, "
        "iiif image url, iiif manifest url, picture url, media url, web image, bild url, "
        "image iiif id, image iiif info, iiif image, image native, image urls, photo url, "
        "url image, lien image, bildlink, primary image small",
        _PICTURES,
    ),
    # Often the address of the object's web page.
    "link": _listed("url"),
    "thumbnail": _listed(
        "thumbnail url, iiif thumb url, thumbnail, image thumbnail, thumb, thumb url, preview, "
        "preview url, vorschaubild, vignette"
    ),
    "view": _listed("media view, view type, image view, ansicht"),
    "title": _listed(_TITLES),
    # The words that a picture is searched by: a caption says more than a name or a label.
    "caption": _listed("title, caption", _TITLES),
    "tags": _listed(
        "tags, keywords, subjects, tag, keyword, subject, dc subject, dcterms subject, "
        "dublin core subject, schlagworte, schlagwörter, stichworte, mots-clés, sujets, "
        "trefwoorden, onderwerp, parole chiave, soggetto, palabras clave, palavras-chave"
    ),
    "artist": _listed(
        "artist, artist name, painter, creator, artist display name, maker, artist/maker, "
        "primary maker, principal maker, principal or first maker, maker name, creator name, "
        "painter name, artist title, artist display, artist alpha sort, artists, makers, "
        "creators, painters, dc creator, dcterms creator, dublin core creator, attribution, "
        "attributed to, author, künstler, kuenstler, künstler/in, künstler/innen, maler, urheber, "
        "hersteller, artiste, peintre, auteur, créateur, kunstenaar, schilder, vervaardiger, "
        "artista, pittore, autore, pintor, autor, creador, konstnär, kunstner, artysta, twórca, "
        "object creator, object creator 1, principal or first maker name, artist names, "
        "artist(s), artist or maker, artist/creator, production creator, constituents, "
        "constituent, full name, autr, auteur(s), vervaardigers, obj per association vrt"
    ),
    # "Workshop of" and "the Younger", where an export keeps them apart from the name.
    "artist_prefix": _listed(
        "artist prefix, attribution qualifier, creator qualifier, artist qualifier, "
        "maker qualifier, qualifier, zuschreibung, kwalificatie, vervaardiger kwalificatie"
    ),
    "artist_suffix": _listed("artist suffix"),
    "artist_role": _listed("artist role, creator role, maker role, vervaardiger rol"),
    # Beside an artist's name, this may hold a qualifier, the whole line, or a picture's credit.
    "attribution": _listed("attribution, attribution status, toeschrijving"),
    "imitates": _listed("imitates, imitation of"),
    "made_by": _listed("made by"),
    "style": _listed(
        "style, styles, style name, style title, art style, movement, art movement, stil, "
        "stilrichtung, mouvement, stijl, stroming, stile, movimento, estilo, movimiento, styl"
    ),
    "year": _listed(
        "year, object date, creation date, date text, date display, display date, date made, "
        "production date, dated, dating, date, dc date, dcterms date, dublin core date, jahr, "
        "entstehungsjahr, datierung, année, datation, date de création, jaar, datering, anno, "
        "datazione, año, fecha, ano, år, rok, object creation date 1"
    ),
    "catalogue": _listed(
        "catalogue, catalog, catalogue number, catalog number, catalogue no, catalog no, cat no, "
        "catalogue raisonné, werkverzeichnis, werkverzeichnisnummer, katalognummer, "
        "catalogusnummer, numéro de catalogue, catalogo, numero di catalogo, número de catálogo"
    ),
    "group": _listed("group"),
    "kind": _listed("kind"),
    "source": _listed("source"),
    "split": _listed("split"),
}


def headings(*columns: str) -> dict[str, tuple[str, ...]]:
    """The named columns with their headings, as `read_table` takes them."""
    return {column: HEADINGS[column] for column in columns}

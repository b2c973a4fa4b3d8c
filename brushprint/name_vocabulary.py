"""The words that registrars put in and around an artist's name, in the main European languages.

All are written as `name_words` gives them: in lower case, with no accents or punctuation.
"""


def _listed(text: str) -> tuple[str, ...]:
    return tuple(text.split(", "))


PARTICLES = _listed(
    "van, von, de, der, den, da, del, della, dei, di, du, des, la, le, ten, ter, y, d, l, of, the"
)

ACCENTED = _listed(
    "André, Cézanne, Dalí, Dupré, Dürer, Édouard, Eugène, François, Honoré, Krøyer, Léger, Lépine, "
    "Miró, Munkácsy, René, Sérusier, Siméon, Théodule, Velázquez, Vigée"
)
"""The one list that has accents: painters' names, which lose them in the names of folders."""

OTHER_HAND = _listed(
    "after, copy, copies, copyist, replica, reproduction, imitator, imitation, imitations, "
    "forgery, forgeries, fake, fakes, pastiche, pseudo, not, non, manner, style, workshop, studio, "
    "circle, school, follower, followers, pupil, assistant, formerly, previously, "
    "nach, kopie, nachahmer, nachfolger, nachfolge, werkstatt, umkreis, umfeld, kreis, schule, "
    "schuler, art des, art von, manier, stil, falschung, ehemals, fruher, "
    "d apres, apres, copie, imitateur, atelier, entourage, cercle, ecole, suiveur, eleve, maniere, "
    "genre de, gout, faux, anciennement, ancienne attribution, "
    "naar, navolger, omgeving, kring, werkplaats, leerling, trant, stijl, vervalsing, voorheen, "
    "copia, dopo, imitatore, bottega, cerchia, ambito, scuola, seguace, allievo, maniera, modi, "
    "stile, falso, gia, "
    "segun, imitador, taller, circulo, entorno, escuela, seguidor, discipulo, manera, estilo, "
    "segundo, oficina, escola, maneira, "
    "efter, etter, kopi, kopia, verkstad, vaerksted, skola, skole, wedlug, warsztat, krag, szkola, "
    "foll, influenced, bears signature, bears the signature, "
    "associate, assistants, pupils, imitators, nachahmung, umgebung, werkstattkopie, gehilfe, "
    "navolging, imitatie, suiveurs, aiuti, seguaci, obrador, seguidores, "
    "efterfoljare, efterfolger, krets, kreds, atelje, verksted, nasladowca, pracownia, "
    "dilna, okruh, podle, nasledovnik, muhelye, kovetoje, utan, "
    "мастерская, круг, школа, копия, последователь, подражатель"
)
"""The work is someone else's."""
AFTER = frozenset(_listed("after, nach, apres, d apres, naar, dopo, segun, efter, etter"))
"""Beside another maker, these name only the painter whose design was followed."""

UNCERTAIN_HAND = _listed(
    "attributed, attribution, attrib, attr, ascribed, possibly, probably, perhaps, disputed, "
    "doubtful, and workshop, and studio, and assistants, "
    "zugeschrieben, zugeschr, zuschreibung, vermutlich, wohl, und werkstatt, "
    "attribue, attribuee, et atelier, toegeschreven, mogelijk, en atelier, "
    "attribuito, attribuita, e bottega, atribuido, atribuida, y taller, "
    "tillskriven, tilskrevet, przypisywany, przypisywane, pripsano, приписывается, "
    "attribuzione, attribuiti, atrib, atribuit, toegeschr, toeschrijving, tillskrivet, "
    "wahrscheinlich, moglicherweise, waarschijnlijk, probablement, probabilmente, probablemente, "
    "att, given to, and school, and pupils, and followers, "
    "with workshop, with studio, with assistants, e aiuti, en werkplaats"
)
"""The work may be the artist's, or partly so."""

COMPOUNDED = _listed("schule, schuler, werkstatt, umkreis, kreis, nachfolger, nachfolge, kopie")
"""German writes these as one word with the name, as in "Rubenswerkstatt"."""

QUALIFIER_LINKS = _listed(
    "to, by, in, a, an, au, al, aan, alla, dans, aus, dem, im, en, el, do, or, and, his, her, son"
)
"""These join a qualifier to the name, as in "attributed to"."""

GENERATIONS = {
    **dict.fromkeys(
        _listed(
            "the elder, the older, elder, senior, sr, der altere, des alteren, dem alteren, "
            "l ancien, le vieux, l aine, de oude, de oudere, il vecchio, el viejo, o velho, "
            "den aldre, den aeldre, starszy"
        ),
        1,
    ),
    **dict.fromkeys(
        _listed(
            "the younger, younger, junior, jr, ii, der jungere, des jungeren, dem jungeren, "
            "le jeune, de jonge, de jongere, il giovane, el joven, el mozo, o jovem, den yngre, "
            "mlodszy"
        ),
        2,
    ),
    "iii": 3,
    "iv": 4,
}
CLOSING_GENERATIONS = {"i": 1, "d a": 1, "d ae": 1, "pere": 1, "d j": 2, "d y": 2, "fils": 2}
"""Anywhere but at the end of a name, these are initials or given names."""

ROLES = _listed(
    "artist, painter, maker, draughtsman, draftsman, printmaker, maler, malerin, kunstler, "
    "kunstlerin, zeichner, peintre, artiste, dessinateur, schilder, kunstenaar, tekenaar, pittore, "
    "artista, pintor"
)
ORIGINS = _listed(
    "dutch, flemish, netherlandish, french, german, italian, spanish, british, english, american, "
    "belgian, austrian, swiss, russian, norwegian, danish, swedish, japanese, chinese, korean, "
    "indian, persian, mexican, scottish, irish, polish, hungarian, bohemian, portuguese, greek, "
    "byzantine, european, venetian, florentine, bolognese, sienese, neapolitan, lombard, umbrian, "
    "catalan, rhenish, niederlandisch, niederlandischer, hollandisch, flamisch, flamischer, "
    "deutsch, deutscher, suddeutsch, franzosisch, italienisch, italienischer, spanisch, "
    "venezianisch, francais, francaise, flamand, flamande, hollandais, hollandaise, italien, "
    "italienne, allemand, allemande, espagnol, espagnole, nederlands, hollands, hollandse, vlaams, "
    "vlaamse, italiaans, italiano, italiana, fiammingo, fiamminga, veneto, veneta, fiorentino, "
    "fiorentina, espanol, espanola, flamenco, flamenca, "
    "china, japan, korea, india, tibet, tibetan, iran, persia, egypt, egyptian, italy, germany, "
    "spain, netherlands, flanders, france, england"
)
DESCRIPTIONS = frozenset((*ROLES, *ORIGINS))
"""In brackets or after a comma, these are no part of the name."""
LIFE_EVENTS = _listed("born, died, active, worked, geboren, gestorben, tatig, actif, werkzaam")
"""These begin a remark such as "born in France"."""

CENTURY = _listed("century, jahrhundert, jh, siecle, eeuw, secolo, sec, siglo")
SCHOOL_WORDS = _listed(
    "north, northern, south, southern, central, early, late, mid, c, ca, master, meister, "
    "maitre, meester, maestro, or, and, um, circa, vers"
)
"""With an origin, as in "North Italian, 16th century", these still name no person."""
ORIGINS_AS_SURNAMES = _listed(
    "french, english, irish, german, deutsch, lombard, francais, catalan, france, england, spain, "
    "flanders"
)
SCHOOL = _listed("school, schule, ecole, scuola, escuela, escola")
HONOURS = _listed("p r a, a r a, r s a, r w s, r a, pra, ara, rsa, rws, ra, om, cbe, obe")
"""These follow a full name. After a surname alone, they are initials."""

UNKNOWN = _listed(
    "unknown, unidentified, unattributed, anonymous, anon, unbekannt, unbekannter, unbekannte, "
    "anonym, anonymer, inconnu, anonyme, onbekend, onbekende, anoniem, anonieme, ignoto, "
    "sconosciuto, anonimo, desconocido, desconhecido, okand, ukendt, ukjent, nieznany, neznamy, "
    "ismeretlen, неизвестныи"
)
"""A name that holds one of these is no person's."""

EMPTY_CELL = _listed("n a, na, nan, none, null, tbd")
"""What programs write where there is no value. "Unknown" is a registrar's opinion."""

NOBODY = (
    *UNKNOWN,
    *EMPTY_CELL,
    *_listed(
        "unknown artist, artist unknown, unknown painter, unknown maker, unidentified artist, "
        "unbekannter kunstler, n n, not known, not recorded, not identified, not given, no artist, "
        "unrecorded, unsigned"
    ),
)
"""Whole names that say nothing at all."""

SEVERAL = _listed("various, various artists, multiple artists, diverse, verschiedene")
"""No one person, though a fit name for a folder of rivals."""

KNOWN_AS = {
    "bellotto": "bernardo",
    "botticelli": "sandro alessandro mariano filipepi",
    "braque": "georges",
    "canaletto": "giovanni antonio canal",
    "caravaggio": "michelangelo merisi",
    "cassatt": "mary stevenson",
    "cezanne": "paul",
    "chagall": "marc",
    "chardin": "jean baptiste simeon",
    "corot": "jean baptiste camille",
    "courbet": "jean desire gustave",
    "dali": "salvador",
    "degas": "hilaire germain edgar",
    "delacroix": "ferdinand victor eugene",
    "durer": "albrecht",
    "fragonard": "jean honore",
    "gainsborough": "thomas",
    "gauguin": "eugene henri paul",
    "giotto": "bondone",
    "gogh": "vincent willem",
    "goya": "francisco jose lucientes",
    "greco": "el domenikos theotokopoulos",
    "hassam": "frederick childe",
    "hiroshige": "utagawa ando",
    "hogarth": "william",
    "hokusai": "katsushika",
    "kahlo": "frida",
    "kandinsky": "wassily vasily vassily",
    "klee": "paul",
    "klimt": "gustav",
    "kuniyoshi": "utagawa",
    "lautrec": "henri marie raymond toulouse monfa",
    "magritte": "rene",
    "malevich": "kazimir kasimir severinovich",
    "manet": "edouard",
    "matisse": "henri emile benoit",
    "michelangelo": "buonarroti",
    "miro": "joan",
    "modigliani": "amedeo",
    "mondrian": "piet",
    "monet": "oscar claude",
    "morisot": "berthe",
    "munch": "edvard",
    "picasso": "pablo ruiz",
    "pissarro": "jacob abraham camille",
    "pollock": "jackson",
    "raphael": "raffaello sanzio santi urbino",
    "rembrandt": "harmensz harmenszoon rijn ryn",
    "renoir": "pierre auguste",
    "rubens": "peter pieter pierre paul",
    "sargent": "john singer",
    "seurat": "georges pierre",
    "signac": "paul",
    "sisley": "alfred",
    "titian": "tiziano vecellio",
    "utamaro": "kitagawa",
    "velazquez": "diego rodriguez silva",
    "vermeer": "johannes jan",
    "warhol": "andy",
    "watteau": "jean antoine",
}
"""Painters whom one word names, with the other words of their names."""

BORN = {
    "allan ramsay": 1713,
    "canaletto": 1697,
    "gogh": 1853,
    "henri rousseau": 1844,
    "hiroshige": 1797,
    "pieter bruegel": 1525,
    "william turner": 1775,
}
"""Famous painters who share their name. With other dates, it means the namesake."""

OTHER_NAMES = {
    "andrei rublev": "andrey rublev, andrei rublyov, andrey rublyov",
    "giovanni battista tiepolo": "giambattista tiepolo",
    "giovanni domenico tiepolo": "giandomenico tiepolo, domenico tiepolo",
    "greco": "domenikos theotokopoulos",
    "henri rousseau": "henri julien felix rousseau, henri douanier rousseau, douanier rousseau",
    "hieronymus bosch": "jheronimus bosch, jerome bosch, el bosco",
    "joseph wright": "joseph wright derby, wright derby",
    "leonardo vinci": "leonardo, leonard vinci",
    "louise elisabeth vigee brun": "elisabeth vigee brun, louise elisabeth vigee lebrun, "
    "elisabeth vigee lebrun",
    "malevich": "kasimir malewitsch, kasimir malevitch",
    "michelangelo": "michel ange, miguel angel buonarroti",
    "mondrian": "piet mondriaan, pieter cornelis mondriaan, mondriaan",
    "raphael": "raffaello, raffaello sanzio, raffaello santi, raffaello sanzio urbino, raffael, "
    "rafael sanzio",
    "titian": "tiziano, tiziano vecellio, tiziano vecelli, tizian, titien, titiaan",
    "caravaggio": "michelangelo merisi, caravage",
    "canaletto": "giovanni antonio canal, antonio canal",
    "william turner": "joseph mallord william turner, j m w turner, jmw turner",
}
"""Names of one painter that no rule would join. All are without their particles."""

"""The built-in painters' names as people write them."""

from brushprint.names import display_name

_IRREGULAR = {
    "albrecht-durer": "Albrecht Dürer",
    "andre-derain": "André Derain",
    "diego-velazquez": "Diego Velázquez",
    "edouard-manet": "Édouard Manet",
    "el-greco": "El Greco",
    "eugene-delacroix": "Eugène Delacroix",
    "fernand-leger": "Fernand Léger",
    "francois-boucher": "François Boucher",
    "henri-de-toulouse-lautrec": "Henri de Toulouse-Lautrec",
    "henri-edmond-cross": "Henri-Edmond Cross",
    "hiroshige": "Utagawa Hiroshige",
    "jean-baptiste-simeon-chardin": "Jean-Baptiste-Siméon Chardin",
    "jean-honore-fragonard": "Jean-Honoré Fragonard",
    "joan-miro": "Joan Miró",
    "joseph-wright": "Joseph Wright of Derby",
    "louise-elisabeth-vigee-le-brun": "Élisabeth Louise Vigée Le Brun",
    "maurice-quentin-de-la-tour": "Maurice Quentin de La Tour",
    "paul-cezanne": "Paul Cézanne",
    "pierre-auguste-renoir": "Pierre-Auguste Renoir",
    "pieter-bruegel": "Pieter Bruegel the Elder",
    "rene-magritte": "René Magritte",
    "salvador-dali": "Salvador Dalí",
    "theo-van-rysselberghe": "Théo van Rysselberghe",
    "william-turner": "J. M. W. Turner",
}


def label_of(name: str) -> str:
    return _IRREGULAR.get(name) or display_name(name)

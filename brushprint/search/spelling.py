"""One spelling for captions and queries, so that "Kroyer" finds Krøyer.

Indexes store text in this spelling. A change to it needs a migration that indexes captions again.
"""

import re
import unicodedata

from brushprint.names import name_words

BOUNDARY = "·"
"""FTS5's `ascii` tokenizer reads this as a letter, and no word from `words_of` holds it."""

_UNSPACED = (
    "\u0e00-\u0eff\u0f00-\u109f\u1780-\u17ff"  # Thai, Lao, Tibetan, Burmese and Khmer
    "\u3005-\u3007\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af\U00020000-\U0003ffff"  # East Asian
)
_WORD = re.compile(rf"[{_UNSPACED}]|\d+|[^\d\s!-/:-@\[-`{{-~{_UNSPACED}]+")
_UNWRITTEN = re.compile(
    "[\xad\u200d\ufe00-\ufe0f\U000e0100-\U000e01ef"  # Soft hyphens, joiners and glyph variants
    "\u0591-\u05bd\u05bf\u05c1\u05c2\u0640\u064b-\u0655]"  # Hebrew and Arabic vowel marks
)
_KATAKANA_AS_HIRAGANA = {code: code - 0x60 for code in range(0x30A1, 0x30F7)}
_PLAIN = _KATAKANA_AS_HIRAGANA | str.maketrans(
    {"\u0131": "i", "ð": "d", "þ": "th", "ħ": "h", "\u02bb": " ", "\u02bc": " "}
)
_SPELLED_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa"})


def words_of(text: str) -> list[str]:
    """Without case, accents or punctuation. Digits stand apart, as does each unspaced character.

    >>> words_of("Krøyer, F612: 浪裏")
    ['kroyer', 'f', '612', '浪', '裏']
    """
    plain = " ".join(name_words(_UNWRITTEN.sub("", text)))
    return _WORD.findall(unicodedata.normalize("NFC", plain).translate(_PLAIN))


def spellings(text: str) -> list[list[str]]:
    """Its words, and again as "Duerer" or "Kroeyer" if it has letters that are also typed so."""
    composed = unicodedata.normalize("NFC", text).lower()
    return [words_of(each) for each in dict.fromkeys((composed, composed.translate(_SPELLED_OUT)))]


def whole_name(words: list[str]) -> str:
    """One token, the same for "SK-A-3257" and "ska 3257", but not for "1926.41" and "192.641"."""
    joined = re.sub(r"(?<=\d) (?=\d)", BOUNDARY, " ".join(words)).replace(" ", "")
    return joined + BOUNDARY  # The stemmer leaves alone a token that ends so.

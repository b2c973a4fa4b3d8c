"""Names as people type them."""

import re
import unicodedata


def name_key(name: str) -> str:
    """The same for "Van Gogh", "van_gogh" and "van-gogh", and for "Cézanne" and "cezanne"."""
    letters = unicodedata.normalize("NFKD", name).casefold()
    plain = re.sub("[\u0300-\u036f]", "", letters)
    return re.sub(r"[\s_\-\u2010-\u2015]+", "-", plain).strip("-")

"""Reading the JSON-LD of IIIF and Linked Art, in which one thing can be written many ways."""

import codecs
import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any

from brushprint.errors import DataError

type Node = dict[str, Any]

MAX_DOCUMENT_BYTES = 32 * 2**20
MAX_JSON_DEPTH = 200


def first_character(file: IO[bytes]) -> bytes:
    """`{` for JSON and `<` for a web page, whatever the file's name or media type says."""
    start = file.read(1024)
    file.seek(0)
    return start.removeprefix(codecs.BOM_UTF8).lstrip()[:1]


def read_document(file: IO[bytes], source: str) -> Node:
    content = file.read(MAX_DOCUMENT_BYTES + 1)
    if len(content) > MAX_DOCUMENT_BYTES:
        raise too_long(source)
    try:
        document = json.loads(content)
    except (ValueError, RecursionError) as error:
        raise DataError(f"{source} is not valid JSON ({error}). Check the source.") from None
    if not isinstance(document, dict):
        raise DataError(f"{source} holds no JSON object. Give a IIIF manifest or collection.")
    if _is_too_deep(document):
        raise DataError(f"{source} nests more than {MAX_JSON_DEPTH} levels deep. Check the source.")
    return document


def _is_too_deep(document: Node) -> bool:
    """What just fits the parser's stack would overflow that of the next function to walk it."""
    level: list[Any] = [document]
    for _ in range(MAX_JSON_DEPTH):
        contents = (node.values() if isinstance(node, dict) else node for node in level)
        level = [value for values in contents for value in values if isinstance(value, dict | list)]
    return bool(level)


def too_long(source: str) -> DataError:
    return DataError(f"{source} is larger than {MAX_DOCUMENT_BYTES >> 20} MB. Split it.")


@contextmanager
def well_formed(source: str) -> Iterator[None]:
    """Turn the failure to find a value, or one of the right type, into a user's error."""
    try:
        yield
    except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError) as error:
        fault = f"it lacks {error}" if isinstance(error, KeyError) else "a value has the wrong form"
        raise DataError(
            f"{source} does not follow its standard: {fault}. Run it through a validator."
        ) from error


def each(value: Any) -> list[Any]:
    """A property's values, whether it has none, one or a list."""
    values = value if isinstance(value, list) else [value]
    return [item for item in values if item not in (None, "rdf:nil")]


def id_of(node: Node | str) -> str:
    found = node if isinstance(node, str) else node.get("id") or node.get("@id") or ""
    return storable(str(found))


def type_of(node: Node) -> str:
    """The type without the prefix that version 2 gives it."""
    return str(node.get("type") or node.get("@type") or "").rpartition(":")[2]


def texts(value: Any) -> list[str]:
    """Every string of a label or language map, those in English first."""
    return [text for _, text in _by_language(value)]


def texts_in_one_language(value: Any) -> list[str]:
    """Several values, such as two artists, without their translations."""
    pairs = _by_language(value)
    return [text for language, text in pairs if language == pairs[0][0]]


def _by_language(value: Any) -> list[tuple[Any, str]]:
    by_language: list[tuple[Any, Any]] = []
    for item in each(value):
        if not isinstance(item, dict):
            by_language.append(("", item))
        elif "@value" in item:
            by_language.append((item.get("@language"), item["@value"]))
        else:
            by_language += [(language, text) for language in item for text in each(item[language])]
    by_language.sort(key=lambda pair: not str(pair[0]).startswith("en"))
    return [(language, storable(str(text))) for language, text in by_language]


def text(value: Any) -> str:
    return next(iter(texts(value)), "")


def storable(string: str) -> str:
    # JSON can spell half of a surrogate pair, which no UTF-8 file can hold.
    return string.encode(errors="replace").decode()

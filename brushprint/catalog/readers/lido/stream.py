"""The records of an XML file, one at a time, so that a file of any size needs little memory."""

from collections.abc import Iterator
from pathlib import Path
from typing import NoReturn
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from brushprint.errors import DataError

MAX_RECORD_BYTES = 8 * 2**20
"""From the end of one record to the end of the next."""
_CHUNK_BYTES = 2**18


def elements(path: Path, name: str, encoding: str | None) -> Iterator[Element]:
    """Each element called `name`, wherever it stands. All names lose their prefixes.

    Nothing outside the file is read, and a file that defines entities is refused.
    """

    def refuse_entity(entity: str, *_: object) -> NoReturn:
        raise DataError(
            f"{path} has the XML entity {entity[:100]!r}, which is not read. "
            "Export it with the characters written out, and with no DOCTYPE."
        )

    collector, parser = _Collector(name), expat.ParserCreate(encoding)
    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler = collector.start, collector.end
    parser.CharacterDataHandler = collector.data
    parser.EntityDeclHandler = parser.SkippedEntityHandler = refuse_entity
    try:
        with path.open("rb") as file:
            since_a_record = 0
            while chunk := file.read(_CHUNK_BYTES):
                parser.Parse(chunk)
                since_a_record = 0 if collector.finished else since_a_record + len(chunk)
                if since_a_record > MAX_RECORD_BYTES:
                    raise DataError(
                        f"{path} has more than {MAX_RECORD_BYTES >> 20} MB without the end of a "
                        f"<{name}> record. Check its format, and leave embedded pictures out."
                    )
                yield from collector.taken()
            parser.Parse(b"", True)
            yield from collector.taken()
    except OSError as error:
        raise DataError(f"{path} cannot be read: {error.strerror}. Check the path.") from error
    except (expat.ExpatError, LookupError, ValueError) as error:
        raise DataError(
            f"{path} is not valid XML ({error}). Export it again as UTF-8, or name its encoding, "
            "such as --encoding cp1252."
        ) from error


class _Collector:
    """Builds trees only inside the wanted elements."""

    def __init__(self, name: str) -> None:
        self._name, self._builder, self._depth = name, TreeBuilder(), 0
        self.finished: list[Element] = []

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if self._depth or _local(tag) == self._name:
            self._depth += 1
            self._builder.start(_local(tag), {_local(key): it for key, it in attributes.items()})

    def data(self, text: str) -> None:
        if self._depth:
            self._builder.data(text)

    def end(self, tag: str) -> None:
        if self._depth:
            self._depth -= 1
            self._builder.end(_local(tag))
            if not self._depth:
                self.finished.append(self._builder.close())
                self._builder = TreeBuilder()

    def taken(self) -> list[Element]:
        finished, self.finished = self.finished, []
        return finished


def _local(name: str) -> str:
    return name.rpartition(":")[2]

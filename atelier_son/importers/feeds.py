"""A Google Merchant feed, RSS or Atom, as a grid whose headers are its tags."""

from pathlib import Path
from xml.sax import ContentHandler, SAXParseException
from xml.sax.xmlreader import AttributesImpl

from defusedxml import DefusedXmlException
from defusedxml.expatreader import DefusedExpatParser

from atelier_son.importers.files import Grid
from atelier_son.shop.errors import SetupError

_ITEMS = {"item", "entry"}


def read_feed(path: Path, text: str) -> Grid:
    feed = _Feed(parser := DefusedExpatParser())
    parser.setContentHandler(feed)
    document = text.lstrip()
    blank_lines = text.count("\n", 0, len(text) - len(document))
    try:
        parser.feed(document)
        parser.close()
    except SAXParseException as error:
        where = f"{path}, line {(error.getLineNumber() or 0) + blank_lines}"
        raise SetupError(f"{where}: the XML is broken ({error.getMessage()}). Export the feed again.") from None
    except DefusedXmlException:
        raise SetupError(f"{path} declares XML entities, which a feed has no use for: remove its DOCTYPE.") from None
    tags = list({tag: None for _, item in feed.items for tag in item})
    yield 0, tags
    for line, item in feed.items:
        yield line + blank_lines, [item.get(tag, "") for tag in tags]


class _Feed(ContentHandler):
    """Keeps the text of each item's own children: the price inside `g:shipping` is not the item's."""

    def __init__(self, position: DefusedExpatParser) -> None:
        super().__init__()
        self.items: list[tuple[int, dict[str, str]]] = []
        self._position = position
        self._depth = 0  # 0 outside an item, 1 in an item, 2 in one of its fields.
        self._text: list[str] = []

    def startElement(self, name: str, attrs: AttributesImpl) -> None:
        if self._depth:
            self._depth += 1
            if self._depth == 2:
                self._text = [attrs.get("href") or ""]
        elif name.rpartition(":")[2] in _ITEMS:
            self._depth = 1
            self.items.append((self._position.getLineNumber(), {}))

    def characters(self, content: str) -> None:
        if self._depth > 1:
            self._text.append(content)

    def endElement(self, name: str) -> None:
        if self._depth == 2:
            item = self.items[-1][1]
            prefix, _, tag = name.rpartition(":")
            if tag not in item or (prefix and tag in {"id", "title", "link"}):  # Google's tag wins over Atom's.
                item[tag] = "".join(self._text)
        self._depth = max(self._depth - 1, 0)

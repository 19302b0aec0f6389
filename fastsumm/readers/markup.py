"""Safe XML parsing."""

import html
import html.entities
import re
from typing import Any

from lxml import etree

from fastsumm import limits
from fastsumm.errors import InputError, first_line

Element = Any
XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
_ENTITY = re.compile(rb"&(?!(?:amp|lt|gt|quot|apos);)([A-Za-z][A-Za-z0-9]{1,31};)")
_PREFIX = re.compile(r"Namespace prefix (\w+) ")
_ROOT = re.compile(rb"<[A-Za-z][\w:.-]*")
_LIBXML_DEPTH, _LIBXML_TEXT = 256, 10_000_000  # its own limits, unless they are lifted
_DTD_WITHIN, _LONGEST_ENTITY, _MOST_PREFIXES = 8192, 200, 8


def parse(data: bytes) -> Element:
    """The root of UTF-8 XML, without namespaces. No DTD, file or network address is ever read."""
    deepest = limits.XML_DEPTH.value
    unbounded = deepest > _LIBXML_DEPTH or len(data) > _LIBXML_TEXT
    # collect_ids=False would be faster, but it makes libxml2 fetch the DTD.
    parser = etree.XMLParser(
        encoding="utf-8",  # editors change a file's encoding and leave its declaration
        resolve_entities=False,
        no_network=True,
        load_dtd=False,
        remove_comments=True,
        remove_pis=True,
        huge_tree=unbounded,
    )
    try:
        root = etree.fromstring(data, parser)
        if any(error.type_name == "WAR_UNDECLARED_ENTITY" for error in parser.error_log):
            root = etree.fromstring(_ENTITY.sub(_numeric, data), parser)
    except etree.XMLSyntaxError as error:
        if "depth" in error.msg:
            raise limits.XML_DEPTH.refusal() from error
        if "amplification" in error.msg or "loop" in error.msg:
            raise InputError("its XML entities expand without bound") from error
        if "Entity" in error.msg and (mended := _ENTITY.sub(_numeric, data)) != data:
            return parse(mended)
        if prefix := _PREFIX.match(error.msg):
            # An article cut out of a set leaves its declarations behind.
            declaration = b' xmlns:%s="urn:undeclared"' % prefix[1].encode()
            if declaration not in data and data.count(b"urn:undeclared") < _MOST_PREFIXES:
                return parse(_ROOT.sub(rb"\g<0>" + declaration, data, 1))
        raise InputError(
            f"the XML is damaged or cut off ({first_line(error)}); fetch it again"
        ) from error
    if unbounded or deepest < _LIBXML_DEPTH:
        depth = 0
        for event, _ in etree.iterwalk(root, ("start", "end")):
            if (depth := depth + (1 if event == "start" else -1)) > deepest:
                raise limits.XML_DEPTH.refusal()
    if b"<!ENTITY" in data[:_DTD_WITHIN]:
        _expand_own_entities(root)
    if root.tag != "article":
        for element in root.iter(etree.Element):
            element.tag = element.tag.rpartition("}")[2].rpartition(":")[2]
    return root


def _expand_own_entities(root: Element) -> None:
    """Short, plain entities that the file declares itself, one level deep."""
    subset = root.getroottree().docinfo.internalDTD
    declared = {e.name: e.content for e in (subset.iterentities() if subset is not None else ())}
    for reference in list(root.iter(etree.Entity)):
        content = declared.get(reference.name)
        if content and len(content) <= _LONGEST_ENTITY and "<" not in content:
            text = etree.Element("entity")
            text.text, text.tail = html.unescape(content), reference.tail
            reference.getparent().replace(reference, text)


def _numeric(entity: re.Match[bytes]) -> bytes:
    """``&alpha;`` and its kin are declared in DTDs that are not loaded."""
    letters = html.entities.html5.get(entity[1].decode())
    return b"".join(b"&#%d;" % ord(letter) for letter in letters) if letters else entity[0]

"""Safe XML parsing."""

import html
import html.entities
import re

from lxml import etree

from fastsumm import limits
from fastsumm.errors import InputError, first_line
from fastsumm.readers.source import Element

XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
_ENTITY = re.compile(rb"&(?!(?:amp|lt|gt|quot|apos);)([A-Za-z][A-Za-z0-9]{1,31};)")
_PREFIX = re.compile(r"Namespace prefix (\w+) ")
_ROOT = re.compile(rb"<[A-Za-z][\w:.-]*")
_LIBXML_DEPTH, _LIBXML_TEXT = 256, 10_000_000  # its own limits, unless they are lifted
_LONGEST_ENTITY, _MOST_PREFIXES = 200, 8
_SPELLED = "{urn:fastsumm}entity"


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
        raise _damaged(error) from error
    if unbounded or deepest < _LIBXML_DEPTH:
        depth = 0
        for event, _ in etree.iterwalk(root, ("start", "end")):
            if (depth := depth + (1 if event == "start" else -1)) > deepest:
                raise limits.XML_DEPTH.refusal()
    if references := list(root.iter(etree.Entity)):
        _spell_out(references, root)
    for element in root.iter(etree.Element):
        if ":" in (tag := element.tag) or "}" in tag:
            try:
                element.tag = tag.rpartition("}")[2].rpartition(":")[2]
            except ValueError as error:  # lxml lets it pass if a mere warning comes after it
                raise _damaged(error) from error
    return root


def _damaged(error: Exception) -> InputError:
    return InputError(f"the XML is damaged or cut off ({first_line(error)}); fetch it again")


def _spell_out(references: list[Element], root: Element) -> None:
    """The file's own entities, if short and plain, one level deep. Others stay as written."""
    subset = root.getroottree().docinfo.internalDTD
    declared = {e.name: e.content for e in (subset.iterentities() if subset is not None else ())}
    for reference in references:
        content = declared.get(reference.name) or ""
        plain = content and len(content) <= _LONGEST_ENTITY and "<" not in content
        text = etree.Element(_SPELLED)
        text.text, text.tail = html.unescape(content) if plain else reference.text, reference.tail
        reference.getparent().replace(reference, text)
    etree.strip_tags(root, _SPELLED)


def _numeric(entity: re.Match[bytes]) -> bytes:
    """``&alpha;`` and its kin are declared in DTDs that are not loaded."""
    letters = html.entities.html5.get(entity[1].decode())
    return b"".join(b"&#%d;" % ord(letter) for letter in letters) if letters else entity[0]

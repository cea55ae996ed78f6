"""The link from puzz.link's "Duplicate the board", which is a whole pzprv3 file with its spaces escaped."""

import re

from solver.formats.links.escapes import LINE_BREAK, unescape_links

_WRAP = r"[ \t]*+\n[\s>]*+"
_START = f"(?:{_WRAP})?".join([*"pzprv3", r"(?:\.[0-9]{1,3})?[/%]"])
_LINK = re.compile(rf"{_START}\S*+(?:{_WRAP}(?!pzprv3|http)\S++)*+")


def unpack_duplicates(text: str) -> str:
    """`text`, with the file in each such link written in its one-line form."""
    return _LINK.sub(_unpack, text)


def _unpack(link: re.Match[str]) -> str:
    if "%" not in link[0] and "+" not in link[0]:
        return link[0]
    file = unescape_links(LINE_BREAK.sub("", link[0]))
    # A form writes a space as a plus.
    return file if " " in file else file.replace("+", " ")

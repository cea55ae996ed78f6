"""Undo what mail, chat and other sites do to a link."""

import re
from urllib.parse import unquote

_LINE_BREAK = re.compile(r"(?<![ \t])[ \t]*+\n[\s>]*+")
_WRAPPED_ESCAPE = re.compile(r"%\n?([0-9A-Fa-f])\n?([0-9A-Fa-f])")
_REDIRECT_DEPTH = 4


def unescape_links(text: str) -> str:
    """Each line break, with any quoting and indentation round it, becomes one LF."""
    text = _LINE_BREAK.sub("\n", text).replace("\\", "")
    for _ in range(_REDIRECT_DEPTH):
        if "%" not in text:
            break
        text = unquote(_WRAPPED_ESCAPE.sub(r"%\1\2", text)).replace("\r\n", "\n")
    return text


def wrappable(word: str) -> str:
    """A pattern for `word` that lets a line break follow any of its characters."""
    return "".join(re.escape(character) + r"\n?" for character in word)

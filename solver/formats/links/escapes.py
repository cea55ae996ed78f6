"""Undo what mail, chat and other sites do to a link."""

import re

LINE_BREAK = re.compile(r"(?<![ \t])[ \t]*+\n[\s>]*+")
_ESCAPES = re.compile(r"(?:%\n?[0-9A-Fa-f]\n?[0-9A-Fa-f])++")
_REDIRECT_DEPTH = 4


def unescape_links(text: str) -> str:
    """Undo a link's escapes. Each line break, with any quoting and indentation round it, becomes one LF."""
    text = LINE_BREAK.sub("\n", text).replace("\\", "")
    for _ in range(_REDIRECT_DEPTH):
        if "%" not in text:
            break
        text = _ESCAPES.sub(_unescape, text).replace("\r\n", "\n")
    return text


def wrappable(word: str) -> str:
    """A pattern for `word` that lets a line break follow any of its characters."""
    return "".join(re.escape(character) + r"\n?" for character in word)


def _unescape(escapes: re.Match[str]) -> str:
    """Decode percent-escapes. Unlike `unquote`, this takes a wrapped one, and a flood in little memory."""
    return bytes.fromhex(escapes[0].replace("%", "").replace("\n", "")).decode(errors="replace")

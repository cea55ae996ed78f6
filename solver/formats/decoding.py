"""From an upload or a paste to tidy text: LF line ends, plain spaces, no invisible characters or colours."""

import re

from charset_normalizer import from_bytes

from solver.engine.puzzle import PuzzleError
from solver.language import gettext, gettext_lazy

MAX_INPUT_BYTES = 1024 * 1024

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp932", "cp1252"]
_PICTURE = gettext_lazy("We don’t read this kind of picture. Save it as JPEG, PNG, WebP, HEIC or PDF.")
_SIGNATURES = (
    (
        b"PK\x03\x04",
        gettext_lazy(
            "This file is a zip archive or an office file such as xlsx, not text. Save it as CSV, or copy "
            "the cells and paste them."
        ),
    ),
    (
        b"\xd0\xcf\x11\xe0",
        gettext_lazy(
            "This file is an office file such as xls, not text. Save it as CSV, or copy the cells and paste "
            "them."
        ),
    ),
    (b"{\\rtf", gettext_lazy("This file is rich text (RTF). Save it as plain text.")),
    (b"\x1f\x8b", gettext_lazy("This file is a compressed file. Unpack it first.")),
    (b"GIF87a", _PICTURE),
    (b"GIF89a", _PICTURE),
    (b"II*\0", _PICTURE),
    (b"MM\0*", _PICTURE),
)
_BMP_OR_AVIF = re.compile(rb"BM.{4}\0{4}|.{4}ftypavi", re.S)
_COLOUR_CODE = re.compile(r"\x1b(?:\[[0-9;:?]*+[A-Za-z]|\(B)")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f]")
_PLAIN = {
    **{code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)},  # Full-width forms.
    **dict.fromkeys([0xA0, 0x202F, 0x3000, *range(0x2000, 0x200B)], ord(" ")),
    **dict.fromkeys([0x2212, *range(0x2010, 0x2016)], ord("-")),
    **dict.fromkeys([0x0B, 0x0C, 0x0D, 0x85, 0x2028, 0x2029], ord("\n")),
    **dict.fromkeys([0x1A, 0xAD, 0x2060, 0xFEFF, *range(0x200B, 0x2010), *range(0x202A, 0x202F)]),
}


def tidy_text(source: str | bytes) -> str:
    if not isinstance(source, str):
        _refuse_other_files(source)
    if len(source) > MAX_INPUT_BYTES or (
        isinstance(source, str) and len(source.encode(errors="replace")) > MAX_INPUT_BYTES
    ):
        raise PuzzleError(gettext("This input is larger than 1 MB, which is far more than any puzzle needs."))
    text = source.encode(errors="replace").decode() if isinstance(source, str) else _decode(source)
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").translate(_PLAIN)
    text = _COLOUR_CODE.sub("", text)
    if control := _CONTROL.search(text):
        line = text.count("\n", 0, control.start()) + 1
        raise PuzzleError(
            gettext("This is binary data, not text: line {line} holds a control character.").format(line=line)
        )
    return text


def _refuse_other_files(data: bytes) -> None:
    for signature, refusal in _SIGNATURES:
        if data.startswith(signature):
            raise PuzzleError(str(refusal))
    if _BMP_OR_AVIF.match(data):
        raise PuzzleError(str(_PICTURE))


def _decode(data: bytes) -> str:
    # A grid is mostly punctuation, which the default threshold takes for a wrong encoding.
    matches = from_bytes(data, cp_isolation=_ENCODINGS, threshold=100)
    # They come best first, but as prose. A grid of symbols that is valid UTF-8 is not so by chance, and
    # Shift JIS with no wide character is not Japanese.
    match = max(
        matches,
        key=lambda m: m.encoding == "utf_8" if m.multi_byte_usage else -(m.encoding == "cp932"),
        default=None,
    )
    if match is None:
        raise PuzzleError(gettext("This file is binary data, or damaged text. Save it as UTF-8 text."))
    return str(match)

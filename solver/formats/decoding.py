"""From an upload or a paste to tidy text: LF line ends, plain spaces, no invisible characters or colours."""

import codecs
import re
from contextlib import suppress

from solver.engine.puzzle import PuzzleError
from solver.language import gettext, gettext_lazy

MAX_INPUT_BYTES = 1024 * 1024

_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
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
# Read as Shift JIS, an umlaut gives a lone kanji, and a run of bullets gives one kanji over and over.
_JAPANESE = re.compile(r"[\u2500-\u30ff\uff01-\uff5e]|([\u4e00-\u9fff])(?!\1)[\u4e00-\u9fff]")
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
    if encoding := _wide_encoding(data):
        try:
            return data.decode(encoding)
        except UnicodeDecodeError:
            raise PuzzleError(
                gettext("This file is binary data, or damaged {encoding} text.").format(
                    encoding=encoding.upper()
                )
            ) from None
    with suppress(UnicodeDecodeError):
        return data.decode()
    with suppress(UnicodeDecodeError):
        if _JAPANESE.search(text := data.decode("cp932")):
            return text
    return data.removeprefix(codecs.BOM_UTF8).decode("cp1252", errors="replace")


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return encoding
    # With no mark, UTF-16 shows by its high bytes: 00 for ASCII, FF for full-width forms.
    if b"\0" in data:
        for high_bytes, encoding in ((data[1::2], "utf-16-le"), (data[::2], "utf-16-be")):
            if high_bytes.count(0) + high_bytes.count(0xFF) > len(data) / 4:
                return encoding
    return None

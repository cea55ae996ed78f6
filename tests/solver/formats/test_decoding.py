import tracemalloc

import pytest

from solver.formats import MAX_INPUT_BYTES, parse, to_text
from solver.formats.decoding import tidy_text
from tests.solver.formats.examples import SMALL, penpa_link, refusal

TEXT = "Café puzzle\r\n" + to_text(SMALL).replace("\n", "\r\n")


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "mac-roman"]
)
def test_common_encodings_are_recognised(encoding):
    assert parse(TEXT.encode(encoding)) == SMALL


def test_full_width_characters_and_old_line_ends_are_read():
    wide = {code: code + 0xFEE0 for code in range(0x21, 0x7F)} | {0x20: 0x3000, 0x0A: 0x0D}
    assert parse(to_text(SMALL).translate(wide)) == SMALL


@pytest.mark.parametrize(
    "data, cause",
    [
        (b"PK\x03\x04\x14\0", "xlsx"),
        (b"GIF89a\1\0", "picture"),
        (bytes(range(256)), "binary"),
        (TEXT.encode("utf-16")[:-1], "binary"),
        (b"\x81 \x8d", "damaged text"),
        (b" \n", "empty"),
    ],
)
def test_what_is_not_text_is_named(data, cause):
    assert cause in refusal(data)


@pytest.mark.parametrize("character", [b"1", "1", "é"])
def test_the_limit_counts_bytes(character):
    count = MAX_INPUT_BYTES // (2 if character == "é" else 1) + 1
    assert "1 MB" in refusal(character * count)


def test_a_penpa_link_is_not_inflated_past_the_limit():
    link = penpa_link("0" * (20 * MAX_INPUT_BYTES))
    tracemalloc.start()
    message = refusal(link)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert "1 MB" in message
    assert peak < 4 * MAX_INPUT_BYTES


def test_utf_8_that_is_mostly_symbols_is_not_taken_for_shift_jis():
    text = "A A B\nA C B\n\n□ □ 1\n□ 2 □\n"
    assert tidy_text(text.encode()) == text


def test_middle_dots_in_windows_1252_are_not_taken_for_shift_jis():
    assert parse(to_text(SMALL).replace(".", "·").encode("cp1252")) == SMALL

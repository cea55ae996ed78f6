"""The translations are whole, and in step with the source. `ripple make_catalogues` mends most failures."""

from gettext import GNUTranslations
from io import BytesIO
from pathlib import Path

import pytest
from babel.messages.catalog import Catalog
from django.conf import settings
from fontTools.ttLib import TTFont

from ripple_site.catalogues import extracting, files, typefaces
from ripple_site.catalogues.extracting import messages_in
from ripple_site.catalogues.faults import faults_in, forms

ROOT = Path(__file__).parents[2]
TRANSLATED = [code for code, _ in settings.LANGUAGES[1:]]


@pytest.fixture(scope="module")
def source():
    return messages_in(ROOT)


def messages_of(compiled):
    return {key: text for key, text in GNUTranslations(BytesIO(compiled))._catalog.items() if key}


@pytest.mark.parametrize("language", TRANSLATED)
def test_no_message_is_missing_stale_or_wrong_and_all_are_compiled(language, source):
    catalogue = files.read(ROOT, language)
    assert len(source) > 1000
    assert list(faults_in(catalogue, source)) == []
    # A message that has moved into a script has to be compiled for scripts too.
    catalogue.update(source)
    for name, contents in files.compiled(catalogue).items():
        assert messages_of((files.folder_of(ROOT, language) / name).read_bytes()) == messages_of(contents)
    assert (ROOT / "static" / "languages" / language / "style.css").exists()


def test_the_japanese_fonts_have_every_character_and_no_other():
    assert typefaces.outdated_fonts(ROOT, files.read(ROOT, "ja")) == []


@pytest.mark.parametrize("name", ["figtree", "fraunces"])
def test_the_german_fonts_have_every_letter(name):
    text = "".join(form for message in files.read(ROOT, "de") if message.id for form in forms(message.string))
    font = TTFont(ROOT / "static" / "languages" / "de" / f"{name}.woff2")
    assert set(text) - set(map(chr, font.getBestCmap())) == set("波及効果")


@pytest.mark.parametrize(
    ("english", "german", "fault"),
    [
        ("{a} is {b}", "{b} in {a}", None),
        (("One room", "{n} rooms"), ("Ein Gebiet", "{n} Gebiete"), None),
        ("<em>All</em>&nbsp;of it", "Alles", None),
        ("Room", "", "missing"),
        (("{n} room", "{n} rooms"), ("{n} Gebiet", ""), "missing"),
        (("{n} room", "{n} rooms"), ("{n} Gebiet",), "wrong plurals"),
        ("{a} is {b}", "{a} ist", "wrong slots"),
        ("{a} is", "{a} ist {b}", "wrong slots"),
        ("{a} is", "{a} ist {", "wrong slots"),
        ("%(n)s%% full", "%(n)s % voll", "wrong slots"),
        ('<a href="#a">Here</a>', '<a href="#b">Hier</a>', "wrong markup"),
        ('<a href="#a">Here</a>', "Hier", "wrong markup"),
        ("<em>All</em>", "<em>Alles", "wrong markup"),
        ("Press Next", 'Drücke "Weiter"', "wrong markup"),
    ],
)
def test_each_kind_of_fault_is_found(english, german, fault):
    source, catalogue = Catalog(), Catalog("de")
    source.add(english)
    catalogue.add(english, german)
    assert [each.partition(":")[0] for each in faults_in(catalogue, source)] == [fault] * bool(fault)


def test_a_changed_or_dropped_message_is_stale():
    source, catalogue = Catalog(), Catalog("de")
    source.add("Changed")
    source.add(("A room", "Many rooms"))
    catalogue.add("Changed", "Geändert", flags=["fuzzy"])
    catalogue.add(("A room", "Rooms"), ("Ein Gebiet", "Gebiete"))
    catalogue.add("Dropped", "Entfallen")
    assert list(faults_in(catalogue, source)) == ["stale: 'Dropped'", "stale: 'Changed'", "stale: 'A room'"]


def test_a_message_within_a_scripts_template_string_is_found(tmp_path):
    (folder := tmp_path / "static" / "js").mkdir(parents=True)
    (folder / "page.js").write_text('const title = `${gettext("Ripple Effect")} · ${kind}`;')
    assert [message.id for message in extracting.messages_in(tmp_path) if message.id] == ["Ripple Effect"]

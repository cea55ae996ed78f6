from tests.other_browsers.window import Game


def test_a_drag_selects_no_text_on_the_board_or_its_buttons(window):
    Game(window)
    for part in ".board", ".pad", ".tools":
        assert window.style(part, "-webkit-user-select") == "none", part


def test_the_current_tab_is_underlined(window):
    window.visit("/daily/")
    assert window.style("nav [aria-current=page]", "text-decoration-line") == "underline"
    assert window.style("nav [aria-current=page]", "text-decoration-thickness") == "2px"


def test_no_animation_takes_the_name_of_another(window):
    window.visit("/")
    script = """return [...document.styleSheets].flatMap(sheet => [...sheet.cssRules])
        .filter(rule => rule instanceof CSSKeyframesRule).map(rule => rule.name)"""
    names = window.driver.execute_script(script)
    assert len(names) == len(set(names)) > 1

from unittest.mock import patch

from django.utils import translation

from solver.language import gettext, remembering_messages


def test_a_message_is_looked_up_once_while_remembering_and_afresh_afterwards():
    with patch.object(translation, "gettext", side_effect=["first", "second"]):
        with remembering_messages():
            assert [gettext("A message"), gettext("A message")] == ["first", "first"]
        assert gettext("A message") == "second"

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import OperationalError, connection

from game.models import Player
from game.transactions import delete_in_batches, write_transaction


def test_deleting_takes_many_short_turns_and_spares_a_row_that_changes_meanwhile(transactional_db):
    def watch(execute, sql, *details):
        if sql.startswith('DELETE FROM "game_player"'):
            turns.append(connection.atomic_blocks[0])
            Player.objects.filter(pk=players[-1].pk).update(removed=["in use"])
        return execute(sql, *details)

    players, turns = [Player.objects.create() for _ in range(7)], []
    with connection.execute_wrapper(watch):
        assert delete_in_batches(Player.objects.filter(removed=[]).order_by("pk"), at_a_time=2) == 6
    assert (len(set(turns)), list(Player.objects.all())) == (3, players[-1:])


@pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL has its own locks")
def test_writers_give_up_on_one_who_keeps_the_lock_and_write_once_it_is_free(transactional_db, monkeypatch):
    def write():
        try:
            with write_transaction():
                return Player.objects.create()
        finally:
            connection.close()

    monkeypatch.setitem(connection.settings_dict["OPTIONS"], "timeout", 0.05)
    with ThreadPoolExecutor(1) as other, write_transaction():
        for _ in range(5):
            assert isinstance(other.submit(write).exception(20), OperationalError)
    assert [write()] == list(Player.objects.all())

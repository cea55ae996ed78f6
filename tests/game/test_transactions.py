from django.db import connection

from game.models import Player
from game.transactions import delete_in_turns


def test_deleting_takes_many_short_turns_and_spares_a_row_that_changes_meanwhile(transactional_db):
    def watch(execute, sql, *details):
        if sql.startswith('DELETE FROM "game_player"'):
            turns.append(connection.atomic_blocks[0])
            Player.objects.filter(pk=players[-1].pk).update(removed=["in use"])
        return execute(sql, *details)

    players, turns = [Player.objects.create() for _ in range(7)], []
    with connection.execute_wrapper(watch):
        assert delete_in_turns(Player.objects.filter(removed=[]).order_by("pk"), at_a_time=2) == 6
    assert (len(set(turns)), list(Player.objects.all())) == (3, players[-1:])

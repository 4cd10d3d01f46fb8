"""The lobby's socket."""

import pytest

from games.models import Seat
from tests.support.servers import eventually
from tests.support.tables import make_user, pinned_deal, seated


@pytest.fixture(scope="module")
def server_options():
    return {"timing": {"gone": 3}}


def test_tables_and_players_come_and_go_without_a_reload(users, open_socket, watch):
    lobby = open_socket("/ws/lobby/", users[1])
    lobby.sees("open-tables", "neviens negaida")
    host = watch(seated(users[:1]), users[0])
    lobby.sees("open-tables", "Zole [PM] : Anna - ??? - ???")
    assert "Pievienoties" in lobby.text("open-tables")
    lobby.sees("online", "Anna")

    host.close()
    lobby.until(lambda: "Anna" not in lobby.text("online"))
    lobby.sees("open-tables", "neviens negaida")
    eventually(lambda: not Seat.objects.exists())


def test_a_full_table_can_be_watched_but_not_joined(users, open_socket):
    seated(users)
    lobby = open_socket("/ws/lobby/", make_user("Pēteris"))
    lobby.sees("playing-tables", "Zole [PM] : Anna - Jānis - Ольга")
    assert "Skatīties" in lobby.text("playing-tables")
    assert "Pievienoties" not in "".join(lobby.frames)


def test_the_lobby_chat_reaches_everyone_and_guests_only_read(users, open_socket):
    anna = open_socket("/ws/lobby/", users[0])
    guest = open_socket("/ws/lobby/", make_user("Viesis1234", is_guest=True))
    guest.say("sveiki")
    guest.sees("socket-notice", "Reģistrējies")
    anna.say("Kurš uzspēlēs?")
    guest.sees("chat-log", "Anna Kurš uzspēlēs?")
    assert "sveiki" not in guest.text("chat-log")


def test_another_page_says_when_the_table_needs_you(users, open_socket, watch):
    table = seated(users, pinned_deal("lielais ends with 30"))
    elsewhere = open_socket("/ws/site/", users[2])
    elsewhere.sees("seat-banner", "Tava spēle turpinās")
    watch(table, users[1]).move("bid pass")
    elsewhere.sees("seat-banner", "Tagad ir tavs gājiens")

import pytest

from tests.support.servers import eventually
from tests.tournaments.steps import announced, games_in_play
from tournaments.models import Tournament


@pytest.fixture(scope="module")
def server_options():
    return {"TOURNAMENT_TIMING": {"recovery": 0}}


def test_any_page_is_called_to_the_table_and_the_ignored_stay_unheard(users, open_socket, watch):
    anna, janis, olga = users
    anna.ignored.add(janis)
    tournament = announced(users)
    page = f"/ws/tournament/{tournament.code}/"

    def only_olga_is_heard(sockets):
        for socket, text in zip(sockets[1:], ("Labvakar!", "Veiksmi!"), strict=True):
            socket.say(text)
            socket.sees("chat-log", text)
        sockets[0].sees("chat-log", "Veiksmi!")
        assert "Labvakar" not in sockets[0].text("chat-log")

    pages = [open_socket(page, user) for user in users]
    only_olga_is_heard(pages)
    pages[1:] = open_socket("/ws/site/", janis), open_socket("/ws/lobby/", olga)
    eventually(lambda: all(user.presences.exists() for user in users))
    Tournament.objects.update(starts_at=anna.date_joined, due_at=anna.date_joined)
    [game] = eventually(lambda: games_in_play(tournament))
    for socket in pages:
        socket.until(lambda socket=socket: game.code in socket.html("socket-notice"))
    pages[0].sees("seat-banner", "gald")
    only_olga_is_heard([watch(game, user) for user in users])

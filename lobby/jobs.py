from lobby import waiting
from lobby.company import invitations
from lobby.consumers import LobbyConsumer
from lobby.listing import joinable, load_listing
from realtime.background import every, spawn
from realtime.database import in_database

# The lobby's whole cost is bounded by this, however many people watch and tables change.
SOCKETS_PER_ROUND = 50


@every(0.5)
async def refresh_lobby() -> None:
    """Read the lists once, and send them to those who have waited longest for an update."""
    if sockets := LobbyConsumer.open_sockets():
        due = sorted(sockets, key=lambda socket: socket.listed_at)[:SOCKETS_PER_ROUND]
        listing = await in_database(load_listing, [socket.viewer.user_id for socket in due])
        for socket in due:
            spawn(socket.dispatch({"type": "listing.changed", "listing": listing}))


@every(2)
async def pair_up() -> None:
    if await in_database(joinable().exists):
        await in_database(waiting.pair_up)


@every(3)
async def withdraw_spent_invitations() -> None:
    await in_database(invitations.withdraw_the_spent)


@every(20)
async def call_for_company() -> None:
    await in_database(waiting.call_for_company)

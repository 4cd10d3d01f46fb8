from realtime import presence
from realtime.background import every, spawn
from realtime.broadcast.relay import PROBE_SECONDS, relay
from realtime.connection_pool import pool_watch
from realtime.consumers import SiteConsumer
from realtime.database import in_database, in_database_first
from realtime.viewers import live_logins, load_viewers

# Short queries, so that moves get their turn on the database thread in between.
SOCKETS_PER_QUERY = 250

if relay.is_in_use:
    for job in (relay.listen, relay.keep_sending, relay.probe):
        every(PROBE_SECONDS)(job)


@every(presence.HEARTBEAT_SECONDS)
async def beat() -> None:
    visitors = frozenset(socket.viewer.user_id for socket in SiteConsumer.open_sockets())
    await in_database_first(presence.heartbeat.beat, visitors)


@every(presence.HEARTBEAT_SECONDS)
async def bury_the_dead() -> None:
    """Apart from the heartbeat, which must not wait for anything that they left locked."""
    await in_database(presence.heartbeat.bury_the_dead)


@every(1)
async def watch_the_connection_pool() -> None:
    pool_watch.look()


@every(3)
async def recheck_accounts() -> None:
    """Catch the logouts and bans whose broadcast did not come, such as a command's."""
    everyone = SiteConsumer.open_sockets()
    for start in range(0, len(everyone), SOCKETS_PER_QUERY):
        sockets = everyone[start : start + SOCKETS_PER_QUERY]
        known = [socket.viewer for socket in sockets]
        logins = await in_database(live_logins, {socket.session_key for socket in sockets})
        viewers = await in_database(load_viewers, {viewer.user_id for viewer in known})
        for socket, was in zip(sockets, known, strict=True):
            now = viewers.get(was.user_id) if socket.session_key in logins else None
            if now != was:
                spawn(socket.dispatch({"type": "account.changed", "was": was, "now": now}))


@every(600)
async def forget_old_visits() -> None:
    await in_database(presence.forget_old_visits)

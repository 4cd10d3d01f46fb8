from typing import Any

from notifications.regions import Alert, Bell
from realtime.consumers import SiteConsumer
from realtime.database import in_database


class BellMixin(SiteConsumer):
    """Keeps the bell of any page up to date."""

    async def connect(self) -> None:
        await super().connect()
        if self.is_open:
            # Something may have come while the page had no socket.
            await self.update({"bell": await in_database(Bell.of, self.viewer.user_id)})

    async def bell_changed(self, message: dict[str, Any]) -> None:
        user_id, language = self.viewer.user_id, self.screen.language
        bell = await in_database(Bell.of, user_id)
        alert = await in_database(Alert.of, user_id, language) if message["rings"] else Alert()
        await self.update({"bell": bell, "alert": alert})

from django.apps import AppConfig


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from games.clock import restart_clocks
        from realtime.presence import outage_ended

        outage_ended.connect(restart_clocks)

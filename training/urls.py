from datetime import date

from django.urls import path, register_converter

from training.daily import deal_views
from training.daily import views as daily
from training.puzzles import views as puzzles


class DateConverter:
    regex = "[0-9]{4}-[0-9]{2}-[0-9]{2}"

    def to_python(self, value: str) -> date:
        return date.fromisoformat(value)

    def to_url(self, value: date) -> str:
        return str(value)


register_converter(DateConverter, "date")

app_name = "training"
urlpatterns = [
    path("daily/", daily.day, name="today"),
    path("daily/week/", daily.week, name="this_week"),
    path("daily/past/", daily.past, name="past"),
    path("daily/<date:when>/", daily.day, name="day"),
    path("daily/<date:when>/week/", daily.week, name="week"),
    path("daily/<date:when>/begin/", daily.begin, name="begin"),
    path("daily/<date:when>/<int:number>/", deal_views.deal, name="deal"),
    path("daily/<date:when>/<int:number>/move/", deal_views.move, name="move"),
    path("daily/<date:when>/<int:number>/analysis/", deal_views.analysis, name="analysis"),
    path("daily/<date:when>/<int:number>/lessons/", deal_views.lessons, name="lessons"),
    path("puzzles/", puzzles.index, name="puzzles"),
    path("puzzles/next/", puzzles.next_puzzle, name="next_puzzle"),
    path("puzzles/<int:puzzle_id>/", puzzles.puzzle, name="puzzle"),
    path("puzzles/<int:puzzle_id>/answer/", puzzles.answer, name="answer"),
    path("puzzles/<int:puzzle_id>/play/", puzzles.play_on, name="play_on"),
    path("puzzles/<int:puzzle_id>/flag/", puzzles.flag, name="flag"),
]

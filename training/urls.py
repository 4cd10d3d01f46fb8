from datetime import date

from django.urls import include, path, register_converter
from django.urls.converters import StringConverter

from training import deal_views
from training.challenges import views as challenges
from training.course import views as course
from training.daily import views as daily
from training.insights import mistake_views
from training.insights import views as insights
from training.puzzles import views as puzzles


class DateConverter:
    regex = "[0-9]{4}-[0-9]{2}-[0-9]{2}"

    def to_python(self, value: str) -> date:
        return date.fromisoformat(value)

    def to_url(self, value: date) -> str:
        return str(value)


class CodeConverter(StringConverter):
    regex = "[0-9a-f]{12}"


register_converter(DateConverter, "date")
register_converter(CodeConverter, "challenge")

# Under a day or under a challenge. `reverse` tells which by the key.
a_deal = [
    path("", deal_views.deal, name="deal"),
    path("move/", deal_views.move, name="move"),
    path("analysis/", deal_views.analysis, name="analysis"),
    path("lessons/", deal_views.lessons, name="lessons"),
    path("lessons/<int:made>/", deal_views.retry, name="retry"),
]

app_name = "training"
urlpatterns = [
    path("learn/", course.index, name="learn"),
    path("learn/start/", course.go_on, name="go_on"),
    path("learn/<int:number>/", course.lesson, name="lesson"),
    path("learn/next/", course.what_next, name="what_next"),
    path("learn/words/", course.words, name="words"),
    path("daily/", daily.day, name="today"),
    path("daily/week/", daily.week, name="this_week"),
    path("daily/past/", daily.past, name="past"),
    path("daily/<date:when>/", daily.day, name="day"),
    path("daily/<date:when>/week/", daily.week, name="week"),
    path("daily/<date:when>/begin/", daily.begin, name="begin"),
    path("daily/<date:key>/<int:number>/", include(a_deal)),
    path("challenges/", challenges.index, name="challenges"),
    path("challenge/<challenge:code>/", challenges.challenge, name="challenge"),
    path("challenge/<challenge:code>/begin/", challenges.begin, name="begin_challenge"),
    path("challenge/<challenge:code>/again/", challenges.again, name="challenge_again"),
    path("challenge/<challenge:code>/decline/", challenges.decline, name="decline_challenge"),
    path("challenge/<challenge:code>/close/", challenges.close, name="close_challenge"),
    path("challenge/<challenge:key>/<int:number>/", include(a_deal)),
    path("puzzles/", puzzles.index, name="puzzles"),
    path("puzzles/next/", puzzles.next_puzzle, name="next_puzzle"),
    path("puzzles/<int:puzzle_id>/", puzzles.puzzle, name="puzzle"),
    path("puzzles/<int:puzzle_id>/answer/", puzzles.answer, name="answer"),
    path("puzzles/<int:puzzle_id>/play/", puzzles.play_on, name="play_on"),
    path("puzzles/<int:puzzle_id>/flag/", puzzles.flag, name="flag"),
    path("insights/", insights.index, name="insights"),
    path("insights/judge/", insights.judge_latest, name="judge_latest"),
    path("insights/session/<int:session_id>/", insights.costliest, name="costliest"),
    path("insights/mistakes/next/", mistake_views.next_mistake, name="next_mistake"),
    path("insights/mistakes/<int:slip_id>/", mistake_views.mistake, name="mistake"),
    path("insights/mistakes/<int:slip_id>/answer/", mistake_views.answer, name="mistake_answer"),
]

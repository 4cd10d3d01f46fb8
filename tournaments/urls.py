from django.urls import include, path

from tournaments.online import views as online
from tournaments.pages import downloads
from tournaments.pages import views as pages
from tournaments.real import views as real
from tournaments.sheets import views as sheets

app_name = "tournaments"

of_one = [
    path("", pages.page, name="page"),
    path("news/", pages.news, name="news"),
    path("screen/", pages.screen, name="screen"),
    path("standings/", pages.standings, name="standings"),
    path("round/<int:round_number>/", pages.one_round, name="round"),
    path("round/<int:round_number>/table/<int:number>/", pages.table, name="table"),
    path("results.csv", downloads.results_file, name="results_file"),
    path("standings.csv", downloads.standings_file, name="standings_file"),
    path("calendar.ics", downloads.calendar_file, name="calendar_file"),
    path("enter/", online.enter, name="enter"),
    path("withdraw/", online.withdraw, name="withdraw"),
    path("cancel/", online.cancel, name="cancel"),
    path("desk/", real.desk, name="desk"),
    path("desk/admit/", real.admit, name="admit"),
    path("desk/import/", real.import_results, name="import"),
    path("desk/cards/", real.cards, name="cards"),
    path("desk/delete/", real.delete, name="delete"),
    path("desk/entrant/<int:pk>/", real.entrant, name="entrant"),
    path("desk/round/<int:seen>/", real.step, name="step"),
    path("desk/round/<int:round_number>/table/<int:number>/", real.totals, name="totals"),
]
urlpatterns = [
    path("tournaments/", pages.index, name="index"),
    path("tournaments/new/", online.new, name="new_online"),
    path("tournaments/new/real/", real.new, name="new_real"),
    path("tournament/<slug:code>/", include(of_one)),
    path("table/<slug:code>/tournament/", online.of_table, name="of_table"),
    path("sheet/", sheets.new, name="new_sheet"),
    path("sheet/<slug:key>/", sheets.sheet, name="sheet"),
]

from django.urls import include, path

from tournaments.online import views as online
from tournaments.pages import downloads
from tournaments.pages import views as pages
from tournaments.real.views import desk, players, printing, totals, uploads
from tournaments.sheets import views as sheets

app_name = "tournaments"

of_one = [
    path("", pages.page, name="page"),
    path("news/", pages.news, name="news"),
    path("screen/", pages.screen, name="screen"),
    path("standings/", pages.standings, name="standings"),
    path("round/<int:round_number>/", pages.one_round, name="round"),
    path("round/<int:round_number>/table/<int:number>/", pages.table, name="table"),
    path("round/<int:round_number>/find/", pages.find_table, name="find_table"),
    path("next/", pages.next_one, name="next"),
    path("results.csv", downloads.scores_file, {"name": "results.csv"}, "results_file"),
    path("standings.csv", downloads.scores_file, {"name": "standings.csv"}, "standings_file"),
    path("results.xlsx", downloads.scores_file, {"name": "results.xlsx"}, "results_workbook"),
    path("standings.xlsx", downloads.scores_file, {"name": "standings.xlsx"}, "standings_workbook"),
    path("calendar.ics", downloads.calendar_file, name="calendar_file"),
    path("enter/", online.enter, name="enter"),
    path("withdraw/", online.withdraw, name="withdraw"),
    path("cancel/", online.cancel, name="cancel"),
    path("desk/", desk.desk, name="desk"),
    path("desk/settings/", desk.settings, name="settings"),
    path("desk/helpers/", desk.change_helpers, name="helpers"),
    path("desk/delete/", desk.delete, name="delete"),
    path("desk/admit/", uploads.admit, name="admit"),
    path("desk/import/", uploads.import_results, name="import"),
    path("desk/cards/", printing.cards, name="cards"),
    path("desk/sheets/", printing.score_sheets, name="score_sheets"),
    path("desk/entrant/<int:pk>/", players.entrant, name="entrant"),
    path("desk/round/<int:seen>/", desk.step, name="step"),
    path("desk/round/<int:round_number>/seat/<int:pk>/", players.seat, name="seat"),
    path("desk/round/<int:round_number>/totals/", totals.grid, name="grid"),
    path("desk/round/<int:round_number>/table/<int:number>/", totals.totals, name="totals"),
]
urlpatterns = [
    path("tournaments/", pages.index, name="index"),
    path("tournaments/new/", online.new, name="new_online"),
    path("tournaments/new/real/", desk.new, name="new_real"),
    path("tournament/<slug:code>/", include(of_one)),
    path("table/<slug:code>/tournament/", online.of_table, name="of_table"),
    path("sheet/", sheets.new, name="new_sheet"),
    path("sheet/worker.js", sheets.worker, name="sheet_worker"),
    path("sheet/<slug:key>/", sheets.sheet, name="sheet"),
]

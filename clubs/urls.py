from django.urls import include, path

from clubs.views import attendance, calendar, club, events, members, own_name, roster, seasons

app_name = "clubs"

of_one = [
    path("", club.page, name="page"),
    path("settings/", club.settings, name="settings"),
    path("announce/", club.announce, name="announce"),
    path("delete/", club.delete, name="delete"),
    path("calendar.ics", calendar.club_feed, name="club_feed"),
    path("join/", members.join, name="join"),
    path("join/<slug:key>/", members.invitation, name="invitation"),
    path("leave/", members.leave, name="leave"),
    path("members/", members.index, name="members"),
    path("members/<int:user_id>/", members.set_role, name="set_role"),
    path("members/invitation/", members.renew_invitation, name="renew_invitation"),
    path("my-name/", own_name.page, name="own_name"),
    path("roster/", roster.index, name="roster"),
    path("roster/<int:pk>/", roster.entry, name="entry"),
    path("roster/<int:pk>/merge/", roster.merge, name="merge"),
    path("roster/<int:pk>/act/", roster.act, name="entry_act"),
    path("roster/claim/<int:pk>/", roster.answer_claim, name="answer_claim"),
    path("events/new/", events.new, {"online": False}, "new_real"),
    path("events/new/online/", events.new, {"online": True}, "new_online"),
    path("event/<slug:event_code>/", events.settings, name="event"),
    path("event/<slug:event_code>/call-off/", events.call_off, name="call_off"),
    path("evening/", events.evening, name="evening"),
    path("seasons/new/", seasons.new, name="new_season"),
    path("season/<int:pk>/", seasons.page, name="season"),
    path("season/<int:pk>/table.xlsx", seasons.workbook, name="season_workbook"),
    path("season/<int:pk>/settings/", seasons.settings, name="season_settings"),
    path("season/<int:pk>/earlier/", seasons.add_earlier, name="earlier_stage"),
    path("season/<int:pk>/step/", seasons.step, name="season_step"),
]
urlpatterns = [
    path("clubs/", club.index, name="index"),
    path("clubs/new/", club.new, name="new"),
    path("club/<slug:code>/", include(of_one)),
    path("calendar/", calendar.index, name="calendar"),
    path("calendar.ics", calendar.feed, name="feed"),
    path("tournament/<slug:code>/sign-up/", attendance.sign_up, name="sign_up"),
    path("tournament/<slug:code>/desk/door/", attendance.door, name="door"),
]

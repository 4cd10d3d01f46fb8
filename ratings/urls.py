from django.urls import path

from ratings.pages import own_mark, session_views, views

app_name = "ratings"
urlpatterns = [
    path("ratings/", views.leaders, name="leaders"),
    path("ratings/about/", views.about, name="about"),
    path("players/", views.search, name="search"),
    path("players/<str:nick>/", views.profile, name="profile"),
    path("players/<str:nick>/opponents/", views.opponents, name="opponents"),
    path("settings/mark/", own_mark.choose, name="choose_mark"),
    path("statistics/<int:user_id>/", views.statistics_dialog, name="statistics"),
    path("session/last/", session_views.last_session, name="last_session"),
    path("session/<int:session_id>/", session_views.session, name="session"),
    path("session/<int:session_id>/record/", session_views.record, name="record"),
]

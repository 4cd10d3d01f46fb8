from django.urls import path

from moderation import views
from moderation.clubs import views as clubs

app_name = "moderation"
urlpatterns = [
    path("fair-play/", views.fair_play, name="fair_play"),
    path("fair-play/me/", views.own_record, name="own_record"),
    path("fair-play/report/<int:user_id>/", views.report, name="report"),
    path("fair-play/report/club/<slug:code>/", clubs.report, name="report_club"),
    path("fair-play/ignore/<int:user_id>/", views.ignore, name="ignore"),
    path("fair-play/appeal/<int:action_id>/", views.appeal, name="appeal"),
    path("fair-play/notices/", views.notices, {"at_table": True}, name="table_notices"),
    path("fair-play/notices/page/", views.notices, name="notices"),
    path("fair-play/notice/<int:notice_id>/", views.read_notice, name="read_notice"),
    # Shadows the admin's "view on site", which would tell any moderator any table's code.
    path("admin/r/<path:target>", views.no_shortcut),
]

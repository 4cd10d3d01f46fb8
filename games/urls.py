from django.urls import path

from games import views
from games.review import views as review

app_name = "games"
urlpatterns = [
    path("table/<slug:code>/", views.table, name="table"),
    path("session/<int:session_id>/sheet/", views.sheet, name="sheet"),
    path("session/<int:session_id>/previous/", views.previous_deal, name="previous_deal"),
    path("session/<int:session_id>/deal/<int:number>/", views.numbered_deal, name="numbered_deal"),
    path("deal/<int:deal_id>/", review.review, name="review"),
    path("deal/<int:deal_id>/analysis/", review.analysis, name="analysis"),
    path("deal/<int:deal_id>/lessons/<int:hand>/", review.lessons, name="lessons"),
    path("deal/<int:deal_id>/lessons/<int:hand>/<int:made>/", review.retry, name="retry"),
]

from django.urls import path

from games import views
from games.review import views as review

app_name = "games"
urlpatterns = [
    path("table/<slug:code>/", views.table, name="table"),
    path("table/<slug:code>/sheet/", views.sheet, name="sheet"),
    path("table/<slug:code>/previous/", views.previous_deal, name="previous_deal"),
    path("deal/<int:deal_id>/", review.review, name="review"),
    path("deal/<int:deal_id>/analysis/", review.analysis, name="analysis"),
]

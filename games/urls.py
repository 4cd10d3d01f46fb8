from django.urls import path

from games import views

app_name = "games"
urlpatterns = [
    path("table/<slug:code>/", views.table, name="table"),
    path("table/<slug:code>/sheet/", views.sheet, name="sheet"),
    path("table/<slug:code>/previous/", views.previous_deal, name="previous_deal"),
]

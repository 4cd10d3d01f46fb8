from django.urls import path

from zolesite.previews import views

app_name = "previews"
urlpatterns = [
    path("player/<str:nick>.png", views.profile, name="profile"),
    path("session/<int:session_id>.png", views.session, name="session"),
    path("deal/<int:deal_id>.png", views.deal, name="deal"),
    path("tournament/<slug:code>.png", views.tournament, name="tournament"),
]

from django.urls import path

from lobby import views

app_name = "lobby"
urlpatterns = [
    path("lobby/", views.index, name="index"),
    path("lobby/new/", views.create, name="create"),
    path("lobby/quick/", views.quick, name="quick"),
    path("lobby/code/", views.by_code, name="by_code"),
    path("lobby/join/<slug:code>/", views.join, name="join"),
    path("play/", views.play_now, name="play_now"),
    path("play/again/<int:deal_id>/", views.play_again, name="play_again"),
]

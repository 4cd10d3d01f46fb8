from django.urls import path

from lobby import views
from lobby.company import views as company

app_name = "lobby"
urlpatterns = [
    path("lobby/", views.index, name="index"),
    path("lobby/new/", views.create, name="create"),
    path("lobby/quick/", views.quick, name="quick"),
    path("lobby/with-friends/", views.with_friends, name="with_friends"),
    path("lobby/code/", views.by_code, name="by_code"),
    path("lobby/join/<slug:code>/", views.join, name="join"),
    path("lobby/guest/<slug:code>/", views.join_as_guest, name="join_as_guest"),
    path("lobby/invite/", company.invite, name="invite"),
    path("lobby/sharing/", company.sharing, name="sharing"),
    path("lobby/again/<int:session_id>/", company.again, name="again"),
    path("friends/", company.index, name="friends"),
    path("friends/<int:user_id>/", company.change, name="change_friend"),
    path("friends/choose/", company.choose, name="choose"),
    path("friends/picker/", company.picker, name="picker"),
    path("friends/from/<int:session_id>/", company.company, name="company"),
    path("play/", views.play_now, name="play_now"),
    path("play/again/<int:deal_id>/", views.play_again, name="play_again"),
]

from django.urls import path

from notifications import views
from notifications.push import views as push

app_name = "notifications"
urlpatterns = [
    path("notifications/", views.index, name="index"),
    path("notifications/<int:notification_id>/", views.follow, name="follow"),
    path("notifications/subscribe/", push.subscribe, name="subscribe"),
    path("notifications/renewal/", push.renewal, name="renewal"),
    path("notifications/unsubscribe/", push.unsubscribe, name="unsubscribe"),
    path("notifications/choose/", push.choose, name="choose"),
    path("worker.js", push.worker, name="worker"),
]

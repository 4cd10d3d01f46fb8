from django.contrib.admin import apps


class AdminConfig(apps.AdminConfig):
    default_site = "office.admin_site.GuardedSite"

    def ready(self) -> None:
        super().ready()
        from allauth.mfa.models import Authenticator
        from allauth.usersessions.models import UserSession
        from django.contrib import admin
        from django.contrib.auth.models import Group

        # allauth's own pages would show everyone's secrets and logins.
        admin.site.unregister([Authenticator, UserSession])
        # The one group is the moderators', which `grant_moderator` keeps.
        admin.site.unregister(Group)

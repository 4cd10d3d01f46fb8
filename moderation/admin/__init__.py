"""The moderators' pages. Nothing here edits a row: every change is a `casework` call."""

from django.contrib import admin
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from clubs.models import Club
from moderation.admin.cases import CaseAdmin
from moderation.admin.clubs import ClubAdmin
from moderation.admin.log import ActionAdmin
from moderation.admin.players import PlayerAdmin
from moderation.admin.rulings import TournamentAdmin
from moderation.models import Action, Case
from tournaments.models import Tournament

admin.site.register(Case, CaseAdmin)
admin.site.register(Action, ActionAdmin)
admin.site.register(User, PlayerAdmin)
admin.site.register(Club, ClubAdmin)
admin.site.register(Tournament, TournamentAdmin)

admin.site.site_header = admin.site.site_title = "Zole"
admin.site.index_title = _("Queue")
admin.site.index_template = "moderation/admin/index.html"

"""The pages that belong to no app."""

from django.apps import apps
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.http import require_safe

from accounts import mail
from accounts.models import Owner
from games.tables import housekeeping
from moderation.detection import traces
from zolesite.rules_page import rules_figures

FOREST = "#12352a"
ICON_SIZES = (192, 512)


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    return render(request, "site/rules.html", rules_figures())


@require_safe
def privacy(request: HttpRequest) -> HttpResponse:
    context = {
        "chat_days": housekeeping.CHAT_KEPT.days,
        "guest_days": housekeeping.GUESTS_KEPT.days,
        "trace_days": traces.KEPT.days,
        "owner": Owner.objects.first(),
        "sends_mail": mail.is_set_up(),
        "has_google": apps.is_installed("zolesite.google"),
    }
    return render(request, "site/privacy.html", context)


@require_safe
def terms(request: HttpRequest) -> HttpResponse:
    return render(request, "site/terms.html", {"owner": Owner.objects.first()})


@require_safe
def robots(request: HttpRequest) -> HttpResponse:
    context = {"sitemap": request.build_absolute_uri(reverse("sitemap"))}
    return render(request, "site/robots.txt", context, content_type="text/plain")


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    """Lets a phone install the site. A view, as the icons' addresses carry their hashes."""
    icons = [
        {"src": static(f"site/icon-{size}.png"), "sizes": f"{size}x{size}", "type": "image/png"}
        for size in ICON_SIZES
    ]
    return JsonResponse(
        {
            "name": "Zole",
            "short_name": "Zole",
            "start_url": reverse("home"),
            "display": "standalone",
            "background_color": FOREST,
            "theme_color": FOREST,
            "icons": icons,
        },
        content_type="application/manifest+json",
    )

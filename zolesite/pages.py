"""The pages that belong to no app."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.templatetags.static import static
from django.urls import include, path, reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games import housekeeping
from games.engine import cards, pules, scoring
from games.engine.rules import Contract
from games.engine.scoring import Margin
from games.flow.timing import Timing
from moderation import traces

FOREST = "#12352a"
ICON_SIZES = (192, 512)


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    if request.user.is_authenticated and not request.user.is_guest:
        return redirect("lobby:index")
    return render(request, "site/home.html")


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    context = {
        "trumps": cards.TRUMPS,
        "plain_suits": [
            [card for card in cards.DECK if cards.suit_of(card) == suit]
            for suit in cards.PLAIN_SUITS
        ],
        "card_values": [(f"{rank}H", points) for rank, points in cards.RANK_POINTS.items()],
        "score_rows": _score_rows(),
        "maza_zole_win": scoring.WIN_STAKE[Contract.MAZA_ZOLE],
        "maza_zole_loss": scoring.LOSS_STAKE[Contract.MAZA_ZOLE],
        "scoring": scoring,
        "pules": pules,
        "timing": Timing(),
    }
    return render(request, "site/rules.html", context)


def _score_rows() -> list[tuple[str, Margin, list[int]]]:
    """Each result, and what the declarer gets for it from each defender in lielais and zole."""

    def between(low: int, high: int) -> str:
        return _("%(low)d–%(high)d card points") % {"low": low, "high": high}

    def stakes(won: bool, margin: Margin) -> list[int]:
        base, sign = (scoring.WIN_STAKE, 1) if won else (scoring.LOSS_STAKE, -1)
        extra = scoring.MARGIN_STAKE[margin]
        return [sign * (base[contract] + extra) for contract in (Contract.LIELAIS, Contract.ZOLE)]

    results = (
        (_("All the tricks"), True, Margin.BEZSTIKIS),
        (between(scoring.JANI_WIN_POINTS, cards.TOTAL_POINTS), True, Margin.JANI),
        (between(scoring.WINNING_POINTS, scoring.JANI_WIN_POINTS - 1), True, Margin.PLAIN),
        (between(scoring.JANI_LOSS_POINTS + 1, scoring.WINNING_POINTS - 1), False, Margin.PLAIN),
        (between(0, scoring.JANI_LOSS_POINTS), False, Margin.JANI),
        (_("No trick"), False, Margin.BEZSTIKIS),
    )
    return [(label, margin, stakes(won, margin)) for label, won, margin in results]


@require_safe
def privacy(request: HttpRequest) -> HttpResponse:
    context = {
        "chat_days": housekeeping.CHAT_KEPT.days,
        "guest_days": housekeeping.GUESTS_KEPT.days,
        "trace_days": traces.KEPT.days,
    }
    return render(request, "site/privacy.html", context)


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


urlpatterns = [
    path("", home, name="home"),
    path("rules/", rules, name="rules"),
    path("privacy/", privacy, name="privacy"),
    path("site.webmanifest", manifest, name="manifest"),
    path("i18n/", include("django.conf.urls.i18n")),
]

import secrets
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts.limits import Limit, allow, client_address
from tournaments.models import RoundTable, Sheet
from tournaments.real import results
from tournaments.refusals import RefusedError
from tournaments.sheets import keeping
from tournaments.sheets.forms import NewSheetForm, TapForm
from tournaments.sheets.layout import layout

NEW_SHEETS = Limit("new-sheets", count=30, seconds=3600)
TAPS = Limit("sheet-taps", count=120, seconds=60)


@require_http_methods(["GET", "HEAD", "POST"])
def new(request: HttpRequest) -> HttpResponse:
    form = NewSheetForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        if allow(NEW_SHEETS, client_address(request)):
            return redirect(form.save())
        form.add_error(None, _("Too many new sheets from your network. Try again in an hour."))
    return render(request, "tournaments/sheets/new.html", {"form": form})


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def sheet(request: HttpRequest, key: str) -> HttpResponse:
    found = get_object_or_404(Sheet, key=key)
    table = RoundTable.objects.select_related("tournament").filter(sheet=found).first()
    context: dict[str, Any] = {"table": table, "days": keeping.IDLE_KEPT.days}
    if request.method == "POST":
        context |= _tap(request, found, table)
        if "HX-Request" not in request.headers and not context.keys() & {"problem", "echo"}:
            return redirect(found)
        found.refresh_from_db()
    locked = results.why_locked(table, request.user) if table else None
    round_ends_at = table.tournament.round_ends_at if table and not locked else None
    stamp = f"{found.version}.{bool(locked)}.{round_ends_at and round(round_ends_at.timestamp())}"
    if request.GET.get("stamp") == stamp:
        return HttpResponse(status=204)
    context |= layout(found, results.names_at(table) if table else found.names)
    context |= {"locked": locked, "stamp": stamp, "round_ends_at": round_ends_at}
    if "HX-Request" in request.headers:
        return render(request, "tournaments/sheets/keeper.html", context)
    context |= {"page": secrets.token_hex(4), "link": request.build_absolute_uri(request.path)}
    return render(request, "tournaments/sheets/page.html", context)


def _tap(request: HttpRequest, found: Sheet, table: RoundTable | None) -> dict[str, Any]:
    if (tap := TapForm(request.POST).tap()) is None:
        return {"problem": _("The deal cannot have gone that way at this table.")}
    if not allow(TAPS, found.pk):
        return {"problem": _("Too many messages at once. Wait a moment.")}
    try:
        if table:
            results.write_in_sheet(table, tap, request.user)
        else:
            keeping.write(found.pk, len(found.names), tap)
    except RefusedError as refusal:
        return {"problem": str(refusal)}
    except keeping.EchoError:
        return {"echo": request.POST}
    return {}

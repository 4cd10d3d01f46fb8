import secrets
from http import HTTPStatus
from typing import Any

from django.core.exceptions import ObjectDoesNotExist
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts.limits import Limit, allow, client_address
from accounts.wordfilter import masked
from tournaments.access import role_of
from tournaments.models import RoundTable, Sheet
from tournaments.pages import overview
from tournaments.real import results
from tournaments.refusals import RefusedError
from tournaments.rules.sheet import SIZES, SheetEntry
from tournaments.sheets import keeping
from tournaments.sheets.forms import NewSheetForm, TapForm
from tournaments.sheets.layout import describe, layout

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


@require_safe
@never_cache
def worker(request: HttpRequest) -> HttpResponse:
    """Here, as a service worker reaches only the addresses under its own."""
    return render(request, "tournaments/sheets/worker.js", content_type="text/javascript")


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def sheet(request: HttpRequest, key: str) -> HttpResponse:
    try:
        return _sheet(request, key)
    except ObjectDoesNotExist:
        # Also if its seating was taken back while a tap waited for the lock.
        context = {"days": keeping.IDLE_KEPT.days}
        return render(request, "tournaments/sheets/gone.html", context, status=HTTPStatus.NOT_FOUND)


def _sheet(request: HttpRequest, key: str) -> HttpResponse:
    """The page's script asks for the part that changes, and reads there what became of its tap."""
    is_script, answer = request.headers.get("X-Requested-With") == "fetch", {}
    if request.method == "POST":
        answer = _tap(request, *_find(key))
        if not (is_script or answer):
            return redirect("tournaments:sheet", key)
    found, table = _find(key)
    locked = results.why_locked(table, request.user) if table else None
    names = _names(request, found, table)
    round_ends_at = table.tournament.round_ends_at if table and not locked else None
    is_past = bool(table and not results.is_current(table))
    stamp = salted_hmac(
        "sheet", repr((found.version, names, locked, round_ends_at, is_past))
    ).hexdigest()[:12]
    if request.GET.get("stamp") == stamp:
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    context = answer | {"table": table, "days": keeping.IDLE_KEPT.days, "stamp": stamp}
    context |= {"locked": locked, "round_ends_at": round_ends_at, "is_past": is_past}
    if len(names) in SIZES:
        context |= layout(found, names)
    if isinstance(asked := answer.get("asked"), SheetEntry) and {*asked.seats} <= {
        *range(len(names))
    }:
        context["question"] = describe(asked, names)
    if is_script:
        return render(request, "tournaments/sheets/keeper.html", context)
    context |= {"page": secrets.token_hex(4), "link": request.build_absolute_uri(request.path)}
    return render(request, "tournaments/sheets/page.html", context)


def _find(key: str) -> tuple[Sheet, RoundTable | None]:
    found = Sheet.objects.select_related("table__tournament").get(key=key)
    return found, getattr(found, "table", None)


def _names(request: HttpRequest, found: Sheet, table: RoundTable | None) -> list[str]:
    if table is None:
        return [masked(name) for name in found.names]
    return overview.names_on_sheet(table, role_of(request.user, table.tournament).naming_at_seats)


def _tap(request: HttpRequest, found: Sheet, table: RoundTable | None) -> dict[str, Any]:
    """Empty if it is written."""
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
    except keeping.OvertakenError:
        return {"asked": tap.what}
    except keeping.EchoError:
        return {"asked": tap.what} if tap.id else {"echo": request.POST}
    return {}

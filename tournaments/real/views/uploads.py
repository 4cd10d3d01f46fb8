"""Lists of names and files of results."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from accounts.http import player
from accounts.limits import Limit, allow
from tournaments.files.cells import FileError
from tournaments.files.sources import Source
from tournaments.models import Tournament
from tournaments.real import reviewing
from tournaments.real.forms import ImportForm, NamesForm
from tournaments.real.reviewing import NamesReview, ResultsReview, Review
from tournaments.real.views.door import at_desk, to_desk
from tournaments.refusals import RefusedError

FILES = Limit("desk-files", count=20, seconds=600)
# A correction on the page reads the file again. A short list costs nothing, and is not counted.
LONG_READINGS = Limit("desk-long-readings", count=40, seconds=600)
SHORT = 20_000


@at_desk
def admit(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    return _upload(request, tournament, NamesForm, NamesReview)


@at_desk
def import_results(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    return _upload(request, tournament, ImportForm, ResultsReview)


def _upload(
    request: HttpRequest,
    tournament: Tournament,
    form_class: type[NamesForm | ImportForm],
    review_class: type[Review],
) -> HttpResponse:
    is_new = request.method == "POST" and "file" not in request.POST
    form = form_class(request.POST, request.FILES) if is_new else form_class()
    review, problems = None, list[str]()
    try:
        if source := _source(request, form):
            review = review_class(tournament, source, request.POST)
            problems = review.problems
            if review.is_settled:
                messages.success(request, review.store(player(request)))
                return to_desk(tournament)
    except FileError as error:
        problems = list(error.problems)
    except RefusedError as refusal:
        problems = [str(refusal)]
    context = {"tournament": tournament, "form": form, "review": review, "problems": problems}
    kind = {"is_results": review_class is ResultsReview}
    return render(request, "tournaments/real/upload.html", {**context, **kind})


def _source(request: HttpRequest, form: NamesForm | ImportForm) -> Source | None:
    """Raises FileError."""
    too_many, user_id = _("Too many files at once. Try again in ten minutes."), player(request).pk
    if "file" in request.POST:
        source = reviewing.unpacked(request.POST.getlist("file"))
    elif not form.is_valid():
        return None
    elif request.FILES and not allow(FILES, user_id):
        raise FileError(too_many)
    else:
        source = form.source()
    cells = sum(len(row) for rows in source.sheets.values() for row in rows)
    if len(source.data) + 10 * cells > SHORT and not allow(LONG_READINGS, user_id):
        raise FileError(too_many)
    return source

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_safe

from games.board import by_request
from games.glossary import GLOSSARY
from training.course import drawing, progress
from training.course.screens import COURSE, Screen


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    return render(request, "training/course/index.html", {"course": progress.progress_of(request)})


@require_safe
def go_on(request: HttpRequest) -> HttpResponse:
    number = progress.progress_of(request).next_number
    return redirect("training:lesson", number) if number else redirect("training:what_next")


@require_http_methods(["GET", "HEAD", "POST"])
def lesson(request: HttpRequest, number: int) -> HttpResponse:
    """A request names its screen, so one that is repeated gets the same answer."""
    if not 1 <= number <= len(COURSE):
        raise Http404
    if request.method == "POST":
        screen = Screen.resume(number, request.POST.get("trail", ""))
        screen = screen.after(request.POST.getlist("choice"))
        if screen.is_last:
            progress.finish(request, screen.lesson)
        return by_request.frame(request, drawing.regions(request, screen))
    screen = Screen.resume(number, request.GET.get("trail", ""))
    context = {
        "screen": screen,
        "course": progress.progress_of(request),
        "way_out": reverse("training:learn"),
    }
    regions = drawing.regions(request, screen)
    return by_request.page(request, "training/course/lesson.html", regions, context)


@require_safe
def what_next(request: HttpRequest) -> HttpResponse:
    context = {"course": progress.progress_of(request)}
    return render(request, "training/course/what_next.html", context)


@require_safe
def words(request: HttpRequest) -> HttpResponse:
    return render(request, "training/course/words.html", {"glossary": GLOSSARY})

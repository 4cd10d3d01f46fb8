from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render


def index(request: HttpRequest) -> HttpResponse:
    return render(request, "training/course/index.html")


def go_on(request: HttpRequest) -> HttpResponse:
    return redirect("training:learn")

"""The page for a table that a later release has written, while both releases run."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

RETRY_SECONDS = 2


def ask_again(request: HttpRequest, code: str) -> HttpResponse:
    """The browser asks for the table by itself, and soon reaches a process of the later release."""
    response = render(request, "games/updating.html", status=503)
    response["Retry-After"] = response["Refresh"] = str(RETRY_SECONDS)
    if request.method == "POST":
        response["Refresh"] += f"; url={reverse('games:table', args=[code])}"
    return response

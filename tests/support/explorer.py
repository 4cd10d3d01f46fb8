"""Finds the site's pages and forms by using it, so that sweeps cover those still to come."""

from contextlib import contextmanager
from copy import deepcopy
from dataclasses import dataclass, field, replace
from datetime import timedelta
from html.parser import HTMLParser
from urllib.parse import urljoin, urlsplit

from django.core.cache import caches
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction
from django.urls import Resolver404, resolve
from django.utils import timezone

from tests.support.tables import PASSWORD

AS_BROWSER = {"Accept": "text/html"}
MORE_FOR_MEMBERS = ("me/", "settings/")
NAMES = ["Zane", "Ivars", "Maija", "Kārlis", "Dace", "Uldis"]


@dataclass
class Form:
    page: str
    action: str
    method: str = "get"
    # By name. Bytes are a file.
    fields: dict = field(default_factory=dict)
    button: tuple = ()

    @property
    def kind(self):
        return route_of(self.action), *self.button[:1], *self.button[1:][: self._names_a_deed]

    @property
    def _names_a_deed(self):
        """Its button's value is a word such as "decline", and not an id or a card."""
        return len(self.button) == 2 and self.button[1].replace("_", "").islower()

    def send(self, client, **changes):
        fields = self.fields | dict([self.button] if self.button else []) | changes
        for name, value in fields.items():
            if isinstance(value, bytes):
                fields[name] = SimpleUploadedFile("list.csv", value) if value else ""
        headers = AS_BROWSER | {"Referer": f"http://testserver{self.page}"}
        return client.post(self.action, fields, headers=headers)


class Page(HTMLParser):
    """Its links, and its forms as a person would fill them in, one for each button."""

    def __init__(self, url, html):
        super().__init__()
        self.url, self.links = url, []
        self._forms, self._controls, self._inside, self._select = {}, [], None, None
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        attrs = {name: value or "" for name, value in attrs}
        if target := attrs.get("hx-get") or (tag == "a" and attrs.get("href")):
            self.links.append(urljoin(self.url, target))
        if tag == "form":
            action = urljoin(self.url, attrs.get("action") or attrs.get("hx-post", ""))
            self._inside = attrs.get("id") or len(self._forms)
            self._forms[self._inside] = Form(self.url, action, attrs.get("method", "get").lower())
        elif tag in ("input", "textarea", "select", "button"):
            self._controls.append((attrs.get("form", self._inside), tag, attrs))
            self._select = attrs
        elif tag == "datalist":
            self._select = {}
        elif tag == "option" and ("selected" in attrs or not self._select.get("value")):
            self._select["value"] = attrs.get("value", "")

    def handle_endtag(self, tag):
        if tag == "form":
            self._inside = None

    def forms(self):
        buttons = []
        for owner, tag, attrs in self._controls:
            kind = attrs.get("type", "submit" if tag == "button" else tag)
            if (form := self._forms.get(owner)) is None or kind == "button":
                continue
            if kind == "submit":
                buttons.append((form, attrs))
            elif name := attrs.get("name"):
                if kind not in ("radio", "checkbox") or "checked" in attrs:
                    form.fields[name] = attrs.get("value") or _typed(kind, attrs, len(form.fields))
                elif kind == "radio":
                    form.fields.setdefault(name, attrs.get("value", ""))
        for form, attrs in buttons:
            button = (attrs["name"], attrs.get("value", "")) if attrs.get("name") else ()
            action = urljoin(self.url, attrs.get("formaction", form.action))
            yield replace(form, action=action, button=button)


def _typed(kind, attrs, place):
    tomorrow = timezone.localtime() + timedelta(days=1)
    by_kind = {
        "checkbox": "on",
        "hidden": "",
        "select": "",
        "file": b"",
        "password": PASSWORD,
        "email": "zane@example.com",
        "number": attrs.get("min", "1") if "required" in attrs else "",
        "date": f"{tomorrow:%Y-%m-%d}",
        "time": "19:00",
        "datetime-local": f"{tomorrow:%Y-%m-%dT%H:%M}",
        "textarea": "\n".join(NAMES),
    }
    return by_kind.get(kind, NAMES[place % len(NAMES)])


def route_of(url):
    try:
        return resolve(urlsplit(url).path).route
    except Resolver404:
        return None


@contextmanager
def undone(client):
    """Whatever happens inside leaves no trace in the database, the limits or the cookies."""
    cookies = deepcopy(client.cookies)
    with transaction.atomic():
        yield
        transaction.set_rollback(True)
    client.cookies = cookies
    for cache in caches.all():
        cache.clear()


def explore(client, *starts):
    """Yields each kind of page, as its address, and of form once, while the site is as it found it.

    It sends every form and looks at what follows, so it also reaches what must first be made.
    """
    seen, to_revisit = set(), set()

    def tour(pages, links):
        # Every page first, as a form may log out or delete what the links lead to.
        forms, asked = [], set()
        while pages or links:
            if pages:
                page = pages.pop()
                forms += (own := list(page.forms()))
                links += [*page.links, *(form.action for form in own if form.method == "get")]
                continue
            link = links.pop(0).removeprefix("http://testserver").partition("#")[0]
            route = link.startswith("/") and route_of(link)
            is_done = route in seen and route not in to_revisit
            if route in (False, None) or route in asked or (is_done and asked):
                continue
            asked.add(route)
            response = client.get(link, headers=AS_BROWSER)
            if response.status_code == 302:
                links.append(response.url)
            elif "html" in response.get("Content-Type", ""):
                pages.append(Page(link, response.text))
            if route not in seen:
                yield link
            # One that needs a login may open later.
            if "/login/?next=" not in response.get("Location", ""):
                seen.add(route)
            to_revisit.discard(route)
            if route in MORE_FOR_MEMBERS and b"/accounts/signup/" in response.content:
                to_revisit.add(route)
        for form in forms:
            if form.method == "post" and form.kind not in seen:
                seen.add(form.kind)
                yield form
                with undone(client):
                    response = form.send(client)
                    if response.status_code == 302:
                        yield from tour([], [response.url])
                    else:
                        yield from tour([Page(form.action, response.text)], [])

    return tour([], list(starts))

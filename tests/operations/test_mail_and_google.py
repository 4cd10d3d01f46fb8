"""The two outside services, played by stand-ins on loopback."""

import base64
import email
import email.policy
import json
import re
import socketserver
import threading
import time
from http.server import BaseHTTPRequestHandler
from urllib.parse import parse_qs, urlsplit

import jwt
import pytest

from tests.accounts.steps import code
from tests.support.audits import assert_accessible
from tests.support.servers import eventually
from tests.support.sites import Site
from tests.support.tables import PASSWORD
from tests.support.visitors import Visitor

CLIENT_ID = "zole-tests"
GOOGLE = "https://accounts.google.com"
SHOW_SCOPE = (
    "import json; from django.conf import settings;"
    " print(json.dumps(settings.SOCIALACCOUNT_PROVIDERS['google']['SCOPE']))"
)

letters = []


class Mailbox(socketserver.StreamRequestHandler):
    def handle(self):
        self.wfile.write(b"220 ready\r\n")
        for line in self.rfile:
            if line.upper().startswith(b"DATA"):
                self.wfile.write(b"354 go on\r\n")
                text = b"".join(iter(self.rfile.readline, b".\r\n"))
                letters.append(email.message_from_bytes(text, policy=email.policy.default))
            if line.startswith(b"AUTH PLAIN "):
                knows = base64.b64decode(line.split()[2]).decode() == "\0zole\0slēpts"
                self.wfile.write(b"235 welcome\r\n" if knows else b"535 who?\r\n")
                continue
            self.wfile.write(b"550 no such box\r\n" if b"nobody@" in line else b"250 ok\r\n")


class TokenDesk(BaseHTTPRequestHandler):
    def do_POST(self):
        (code,) = parse_qs(self.rfile.read(int(self.headers["Content-Length"])).decode())["code"]
        claims = {"iss": GOOGLE, "aud": CLIENT_ID, "exp": int(time.time()) + 60, "sub": code}
        claims |= {"email": f"{code}@example.org", "email_verified": True, "given_name": "Līga"}
        answer = {"access_token": "a", "id_token": jwt.encode(claims, "k" * 32)}
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(answer).encode())


def listening(handler):
    server = socketserver.ThreadingTCPServer(("127.0.0.1", 0), handler)
    threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
    return server


@pytest.fixture(scope="module")
def connected_server(tmp_path_factory):
    with listening(Mailbox) as mailbox, listening(TokenDesk) as desk:
        site = Site(
            tmp_path_factory.mktemp("site"),
            EMAIL_URL=f"smtp://zole:slēpts@127.0.0.1:{mailbox.server_address[1]}",
            EMAIL_FROM="zole@example.org",
            GOOGLE_CLIENT_ID=CLIENT_ID,
            GOOGLE_CLIENT_SECRET="secret",
            no_proxy="127.0.0.1",
        )
        google = {
            "APPS": [{"client_id": CLIENT_ID, "secret": "secret"}],
            "SCOPE": json.loads(site.succeeds("shell", "-v0", "-c", SHOW_SCOPE)),
            "ACCESS_TOKEN_URL": f"http://127.0.0.1:{desk.server_address[1]}/",
        }
        settings = {"SOCIALACCOUNT_PROVIDERS": {"google": google}, "STAFF_NEED_SECOND_FACTOR": True}
        with site.server(**settings) as server:
            server.site = site
            yield server
            assert "Traceback" not in server.log, server.log
        mailbox.shutdown()
        desk.shutdown()


def sign_up(server, nick, address):
    visitor = Visitor(server.url)
    fields = {"username": nick, "password1": PASSWORD, "password2": PASSWORD, "email": address}
    assert visitor.submit("/accounts/signup/", **fields).url.endswith("/lobby/")
    return visitor


def through_google(visitor, person="liga", query=""):
    away = visitor.submit("/rules/", f"/accounts/google/login/{query}", follow=False)
    assert away.headers["Location"].startswith(GOOGLE)
    assert GOOGLE in away.headers["Content-Security-Policy"]
    asked = parse_qs(urlsplit(away.headers["Location"]).query)
    assert set(asked["scope"][0].split()) == {"openid", "email"}
    return visitor.open(f"/accounts/google/login/callback/?code={person}&state={asked['state'][0]}")


def test_with_smtp_an_address_is_verified_by_letter(connected_server):
    anna = sign_up(connected_server, "Anna", "anna@example.org")
    (letter,) = letters
    assert (letter["From"], letter["To"]) == ("zole@example.org", "anna@example.org")
    assert "action_send" in anna.open("/accounts/email/").text
    anna.submit(re.search(r"/accounts/confirm-email/\S+", letter.get_content())[0])
    assert "action_send" not in anna.open("/accounts/email/").text


def test_a_letter_that_cannot_be_sent_is_logged_and_stops_no_sign_up(connected_server):
    fields = {"password1": PASSWORD, "password2": PASSWORD, "email": "nobody@example.org"}
    page = Visitor(connected_server.url).submit("/accounts/signup/", username="Jānis", **fields)
    assert page.url.endswith("/lobby/")
    assert "Vēstuli neizdevās nosūtīt" in page.text
    assert "Nosūtījām" not in page.text
    assert "EMAIL_URL: could not send a letter" in connected_server.log
    assert "nobody@" not in connected_server.log
    eventually(lambda: "could not send a letter: …" in connected_server.site.succeeds("status"))


def test_someone_from_google_chooses_a_nick_once(connected_server, browser):
    newcomer = Visitor(connected_server.url)
    assert "Turpināt ar Google" in newcomer.open("/accounts/signup/").text
    page = through_google(newcomer)
    assert "Izvēlies niku" in page.text
    form = urlsplit(page.url).path
    tab = browser.new_page(
        extra_http_headers={"Cookie": f"sessionid={newcomer.cookies['sessionid']}"}
    )
    tab.goto(page.url)
    assert tab.locator("h1").inner_text() == "Izvēlies niku"
    assert_accessible(tab, "google nick")
    assert newcomer.submit(form, username="x").url == page.url
    assert newcomer.submit(form, username="Saulīte").url.endswith("/lobby/")
    assert "Saulīte" in through_google(Visitor(connected_server.url)).text


def test_google_alone_does_not_open_the_admin(connected_server):
    dace = Visitor(connected_server.url)
    dace.submit(urlsplit(through_google(dace, "dace").url).path, username="Dace")
    connected_server.site.succeeds("grant_moderator", "Dace")
    adding = "/accounts/2fa/totp/activate/"
    assert adding in dace.open("/admin/").text
    secret = re.search(r'class="secret">(\w+)', dace.open(adding).text)[1]
    dace.submit(adding, code=code(secret))
    assert dace.open("/admin/").url.endswith("/admin/")

    elsewhere = Visitor(connected_server.url)
    asked = urlsplit(through_google(elsewhere, "dace").url).path
    assert elsewhere.open("/admin/").url.endswith("/accounts/2fa/authenticate/")
    elsewhere.submit(asked, code=code(secret))
    assert elsewhere.open("/admin/").url.endswith("/admin/")


def test_without_its_keys_google_is_not_offered(client, db):
    assert "Google" not in client.get("/accounts/login/").text


def test_a_test_letter_that_is_not_sent_is_a_failure(site):
    with listening(Mailbox) as mailbox:
        smtp = {
            "EMAIL_URL": f"smtp://127.0.0.1:{mailbox.server_address[1]}",
            "EMAIL_FROM": "z@a.lv",
        }
        site.succeeds("sendtestemail", "operator@example.org", **smtp)
        assert letters[-1]["To"] == "operator@example.org"
        assert "no such box" in site.refusal("sendtestemail", "nobody@example.org", **smtp)
        smtp["EMAIL_URL"] = smtp["EMAIL_URL"].replace("//", "//zole:aplamā@")
        assert "who?" in site.refusal("sendtestemail", "operator@example.org", **smtp)
        mailbox.shutdown()
    assert "EMAIL_URL is not set" in site.refusal("sendtestemail", "operator@example.org")


def test_the_pages_of_googles_way_in_pass_axe(connected_server, browser):
    page = browser.new_page(base_url=connected_server.url)
    for path in ("/accounts/login/", "/accounts/signup/", "/accounts/3rdparty/login/error/"):
        page.goto(path)
        assert "Google" in page.locator("main").inner_text()
        assert_accessible(page, f"google {path}")


def test_no_stranger_links_google_to_an_account_that_is_logged_in(connected_server):
    owner = sign_up(connected_server, "Marta", "")
    assert through_google(owner, "stranger", "?process=connect").status_code == 401
    assert "stranger@" not in owner.open("/accounts/3rdparty/").text
    assert "Izvēlies niku" in through_google(Visitor(connected_server.url), "stranger").text
    assert owner.open("/accounts/google/login/token/").status_code == 404


def test_a_linked_account_is_shown_has_no_name_and_goes_by_password(connected_server, browser):
    zane = Visitor(connected_server.url)
    zane.submit(urlsplit(through_google(zane, "zane").url).path, username="Zane")
    row = zane.open("/accounts/data/").text.partition('href="/accounts/3rdparty/"')[2]
    assert "zane@example.org" in row.partition("</li>")[0]
    (login,) = zane.open("/accounts/data/download/").json()["account"]["linked_logins"]
    assert login["data"] == {"sub": "zane", "email": "zane@example.org", "email_verified": True}
    assert "zane@example.org" in zane.submit("/accounts/3rdparty/").text
    zane.submit("/accounts/password/set/", password1=PASSWORD, password2=PASSWORD)
    tab = browser.new_page(extra_http_headers={"Cookie": f"sessionid={zane.cookies['sessionid']}"})
    tab.goto(f"{connected_server.url}/accounts/3rdparty/")
    assert_accessible(tab, "google linked")
    assert "zane@example.org" in zane.submit("/accounts/3rdparty/", password="wrong").text
    assert "/accounts/3rdparty/" not in zane.submit("/accounts/3rdparty/", password=PASSWORD).text
    assert "zane@example.org" not in zane.open("/accounts/3rdparty/").text
    assert "Izvēlies niku" in through_google(Visitor(connected_server.url), "zane").text


def test_a_name_and_photo_stored_earlier_are_forgotten(connected_server):
    ilze, site = Visitor(connected_server.url), connected_server.site
    ilze.submit(urlsplit(through_google(ilze, "ilze").url).path, username="Ilze")
    stored = {"sub": "ilze", "name": "Ilze Kalna", "picture": "photo"}
    store = f"SocialAccount.objects.filter(uid='ilze').update(extra_data={stored})"
    site.succeeds("shell", "-v0", "-c", store)
    assert "Kalna" in ilze.open("/accounts/data/download/").text
    site.succeeds("migrate")
    (login,) = ilze.open("/accounts/data/download/").json()["account"]["linked_logins"]
    assert login["data"] == {"sub": "ilze"}

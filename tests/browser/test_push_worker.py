import json

import pytest

from notifications.models import Subscription
from tests.support.push_service import PushService
from tests.support.servers import eventually

# The headless shell has no desktop to show a notification on, or to open a window from one.
_WATCH = """() => {
  self.shown = new Promise((resolve) => {
    registration.showNotification = async (title, options) => resolve({ title, ...options });
  });
}"""
_CLICK = """async () => {
  const done = [];
  clients.openWindow = async (url) => done.push(url);
  const notification = { ...(await shown), close: () => done.push("closed") };
  dispatchEvent(Object.assign(new Event("notificationclick"), { notification, waitUntil() {} }));
  return done;
}"""


@pytest.fixture(scope="module")
def server_options():
    return {"PUSH_HOSTS": ["127.0.0.1:*"]}


def test_the_service_worker_shows_a_push_and_opens_its_page(page, server):
    page.goto("/rules/")
    with page.context.expect_event("serviceworker") as started:
        page.evaluate("navigator.serviceWorker.register('/worker.js').then(() => {})")
    page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    (worker := started.value).evaluate(_WATCH)

    devtools, known = page.context.new_cdp_session(page), []
    devtools.on(
        "ServiceWorker.workerRegistrationUpdated", lambda e: known.extend(e["registrations"])
    )
    devtools.send("ServiceWorker.enable")
    # Playwright hands events over only while it is being called.
    eventually(lambda: page.wait_for_timeout(20) or known)
    push = json.dumps({"text": "Jānis tevi aicina", "url": "/lobby/", "tag": "invitation 1"})
    to = {"origin": server.url, "registrationId": known[0]["registrationId"]}
    devtools.send("ServiceWorker.deliverPushMessage", to | {"data": push})

    shown = worker.evaluate("shown")
    assert (shown["body"], shown["tag"]) == ("Jānis tevi aicina", "invitation 1")
    assert shown["renotify"]
    assert page.request.get(shown["icon"]).ok
    assert worker.evaluate(_CLICK) == ["closed", "/lobby/"]


_REPLACE = """({ endpoint, ...keys }) => new Promise((resolve) => {
  registration.pushManager.subscribe = async () => ({ toJSON: () => ({ endpoint, keys }) });
  dispatchEvent(Object.assign(new Event("pushsubscriptionchange"), { waitUntil: resolve }));
})"""


def test_the_service_worker_renews_a_subscription_that_the_browser_dropped(
    users, new_page, tmp_path
):
    with PushService(tmp_path) as service:
        old, new = service.subscription("old"), service.subscription("new")
    page = new_page(users[0])
    page.goto("/settings/")
    token = page.locator("#subscribe [name=csrfmiddlewaretoken]").input_value()
    page.request.post("/notifications/subscribe/", form=old | {"csrfmiddlewaretoken": token})
    with page.context.expect_event("serviceworker") as started:
        page.evaluate("navigator.serviceWorker.register('/worker.js').then(() => {})")
    page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    started.value.evaluate(_REPLACE, new)
    assert [each.endpoint for each in Subscription.objects.all()] == [new["endpoint"]]

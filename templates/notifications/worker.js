{% load static %}// Shows pushes. It has no "fetch" listener and no cache, so every page still comes from the server.
addEventListener("install", () => skipWaiting());

addEventListener("push", (event) => {
  const { text, url, tag } = event.data.json();
  // Without `renotify`, one that replaces another of its tag makes no sound.
  const options = { body: text, tag, renotify: true, icon: "{% static 'site/icon-192.png' %}", data: { url } };
  event.waitUntil(registration.showNotification("Zole", options));
});

addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(clients.openWindow(event.notification.data.url));
});

// The browser has dropped its subscription, or put another in its place.
addEventListener("pushsubscriptionchange", (event) => event.waitUntil(renew(event.newSubscription)));

async function renew(replacement) {
  const answer = await fetch("{% url 'notifications:renewal' %}");
  if (answer.status !== 200) return;
  const { key, token } = await answer.json();
  const subscription = replacement ?? (await registration.pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key }));
  const { endpoint, keys } = subscription.toJSON();
  const body = new URLSearchParams({ endpoint, p256dh: keys.p256dh, auth: keys.auth });
  await fetch("{% url 'notifications:subscribe' %}", { method: "POST", body, headers: { "X-CSRFToken": token }, redirect: "manual" });
}

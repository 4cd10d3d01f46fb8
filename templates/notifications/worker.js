{% load static %}// Shows pushes. It has no "fetch" listener and no cache, so every page still comes from the server.
addEventListener("install", () => skipWaiting());

addEventListener("push", (event) => {
  const { text, url, tag } = event.data.json();
  const options = { body: text, tag, icon: "{% static 'site/icon-192.png' %}", data: { url } };
  event.waitUntil(registration.showNotification("Zole", options));
});

addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(clients.openWindow(event.notification.data.url));
});

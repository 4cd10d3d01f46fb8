// Asks the browser for a push subscription, and only when the player clicks for one.
(() => {
  const form = document.getElementById("subscribe");
  if (!form) return;
  const report = (problem) => (form.querySelector(`[data-problem="${problem}"]`).hidden = false);
  if (!("PushManager" in window && "serviceWorker" in navigator)) return report("unable");
  if (Notification.permission === "denied") return report("blocked");
  form.querySelector("button").hidden = false;

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if ((await Notification.requestPermission()) !== "granted") return report("blocked");
    try {
      await navigator.serviceWorker.register(form.dataset.worker);
      const { pushManager } = await navigator.serviceWorker.ready;
      // An earlier one may have been another account's, or made for another key.
      await (await pushManager.getSubscription())?.unsubscribe();
      const subscription = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: form.dataset.key });
      const { endpoint, keys } = subscription.toJSON();
      for (const [name, value] of Object.entries({ endpoint, p256dh: keys.p256dh, auth: keys.auth })) form.elements[name].value = value;
      form.submit();
    } catch {
      report("failed");
    }
  });
})();

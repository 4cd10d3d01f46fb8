// Keeps the page's htmx socket alive and the page steady under its updates.
// Fires "socket:before" and "socket:after" around each frame, and "socket:up", "socket:down" and
// "socket:refused", all on the document.
window.siteSocket = (() => {
  const RELOAD = 4001;
  const FOR_GOOD = 4002;
  const HTMX_RETRIES = [1006, 1011, 1012, 1013];
  const PING_AFTER_MS = 10000;
  const ANSWER_WITHIN_MS = 5000;
  const SUSPECT_AFTER_MS = 1000;
  const BANNER_AFTER_MS = 700;
  const TOAST_MS = 4500;
  const PRESS_MS = 400;
  const MOST_HELD = 3;

  let socket, wrapper, answerTimer, bannerTimer, toastTimer, releaseTimer, focusedId;
  let heardAt = 0;
  let arrivedAt = 0;
  let silences = 0;
  let finished = false;
  let heldUntil = 0;
  let pressedUntil = 0;
  const held = [];

  const fire = (name, detail) => document.dispatchEvent(new CustomEvent(`socket:${name}`, { detail }));
  const banner = () => document.getElementById("socket-down");

  // htmx's own delay grows to a minute, which is longer than a turn.
  htmx.config.wsReconnectDelay = (tries) => Math.min(250 * 2 ** tries, 2500) * (0.5 + Math.random());

  htmx.createWebSocket = (url) => {
    const created = (socket = new WebSocket(url));
    // Added before htmx's listener, so it can keep a frame from it.
    created.addEventListener("message", (event) => {
      if (!event.isTrusted) return;
      event.stopImmediatePropagation();
      if (created !== socket) return;
      heard();
      silences = 0;
      if (event.data.startsWith("<!--")) return;
      held.push({ data: event.data, at: performance.now() });
      release();
    });
    expectAnswer();
    return created;
  };

  function release() {
    clearTimeout(releaseTimer);
    const backlog = held.length > MOST_HELD;
    while (held.length) {
      const wait = Math.max(heldUntil, pressedUntil) - performance.now();
      // A backlog, such as a woken tab's, is shown at once and not replayed.
      if (wait > 0 && !backlog) {
        releaseTimer = setTimeout(release, wait);
        return;
      }
      const { data, at } = held.shift();
      arrivedAt = at;
      socket.dispatchEvent(new MessageEvent("message", { data }));
    }
  }

  function holdFrames(milliseconds) {
    heldUntil = performance.now() + milliseconds;
    if (!milliseconds) setTimeout(release);
  }

  // A button replaced between press and release would swallow the click.
  document.addEventListener("pointerdown", () => (pressedUntil = performance.now() + PRESS_MS));
  document.addEventListener("click", () => {
    pressedUntil = 0;
    setTimeout(release);
  });

  function heard() {
    heardAt = Date.now();
    clearTimeout(answerTimer);
    answerTimer = null;
  }

  function expectAnswer() {
    // Patience grows, or a slow link would never get to connect.
    answerTimer ??= setTimeout(() => {
      silences += 1;
      reconnect();
    }, ANSWER_WITHIN_MS * Math.min(1 + silences, 5));
  }

  // A sleeping phone or a changed network leaves a socket that looks open and is dead.
  function probe() {
    if (finished || socket?.readyState !== WebSocket.OPEN) return;
    socket.send('{"type":"ping"}');
    expectAnswer();
  }

  function reconnect() {
    const { onclose } = socket;
    socket.onclose = socket.onopen = null;
    socket.close();
    onclose?.({ code: HTMX_RETRIES[0] });
  }

  setInterval(() => Date.now() - heardAt > PING_AFTER_MS && probe(), PING_AFTER_MS / 4);
  document.addEventListener("visibilitychange", () => document.hidden || probe());
  addEventListener("online", probe);
  addEventListener("offline", () => finished || !socket || reconnect());
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

  document.addEventListener("htmx:wsOpen", ({ detail }) => {
    wrapper = detail.socketWrapper;
    clearTimeout(bannerTimer);
    bannerTimer = null;
    banner().hidden = true;
    document.body.dataset.socket = "open";
    fire("up");
  });

  document.addEventListener("htmx:wsClose", ({ detail: { event } }) => {
    heard();
    const quiet = banner().closest("[data-quiet=yes]");
    if (event.code === RELOAD || event.code === FOR_GOOD) {
      finished = true;
      if (event.code === RELOAD && !quiet) setTimeout(() => location.reload(), BANNER_AFTER_MS);
    } else if (!HTMX_RETRIES.includes(event.code)) {
      reconnect();
    } else {
      document.body.dataset.socket = "down";
      if (!quiet) bannerTimer ??= setTimeout(() => (banner().hidden = false), BANNER_AFTER_MS);
      fire("down");
    }
  });

  document.addEventListener("htmx:wsBeforeMessage", () => {
    focusedId = document.activeElement.id;
    fire("before");
  });

  document.addEventListener("htmx:wsAfterMessage", () => {
    if (focusedId && document.activeElement === document.body) {
      document.getElementById(focusedId)?.focus({ preventScroll: true });
    }
    const redirect = document.querySelector("#socket-notice [data-redirect]");
    if (redirect) location.assign(redirect.dataset.redirect);
    const notice = document.querySelector("#socket-notice .toast:not([data-seen])");
    if (notice) {
      fadeLater(notice);
      fire("refused", notice.dataset.about);
    }
    fire("after", { arrivedAt });
  });

  function fadeLater(notice) {
    notice.dataset.seen = "";
    clearTimeout(toastTimer);
    toastTimer = setTimeout(() => notice.remove(), TOAST_MS);
  }

  function toast(text) {
    const notice = Object.assign(document.createElement("p"), { className: "toast", textContent: text });
    document.getElementById("socket-notice").replaceChildren(notice);
    fadeLater(notice);
  }

  // While the socket is down, htmx queues a message and sends it after the reconnect.
  function send(message) {
    if (finished) return location.reload();
    const text = JSON.stringify(message);
    if (wrapper) wrapper.send(text);
    else document.addEventListener("htmx:wsOpen", () => wrapper.send(text), { once: true });
    // Silence after a message is worth a question sooner than usual.
    const sentAt = Date.now();
    setTimeout(() => heardAt < sentAt && probe(), SUSPECT_AFTER_MS);
  }

  return { send, toast, holdFrames, isOpen: () => socket?.readyState === WebSocket.OPEN };
})();

// Keeps the page's socket alive, and puts each element of a frame in the place of its namesake.
// Fires "socket:before" and "socket:after" around each frame, and "socket:up", "socket:down" and
// "socket:refused", all on the document. Cancel an element's "socket:swap" to update it yourself.
window.siteSocket = (() => {
  const RELOAD = 4001;
  const FOR_GOOD = 4002;
  const PING_AFTER_MS = 10000;
  const ANSWER_WITHIN_MS = 5000;
  const LONGEST_RETRY_MS = 2000;
  const SUSPECT_AFTER_MS = 1000;
  const BANNER_AFTER_MS = 700;
  const TOAST_MS = 4500;
  const PRESS_MS = 400;
  const MOST_HELD = 3;
  const LEAVING_MS = 30000;

  const { socketUrl, quiet } = document.querySelector("[data-socket-url]").dataset;
  const banner = document.getElementById("socket-down");
  const held = [];
  const unsent = [];
  let socket, answerTimer, bannerTimer, toastTimer, releaseTimer, retryTimer, leavingTimer, destination;
  let [heardAt, silences, failures, heldUntil, pressedUntil] = [0, 0, 0, 0, 0];
  let finished = false;
  let owesReload = false;

  const fire = (name, detail) => document.dispatchEvent(new CustomEvent(`socket:${name}`, { detail }));
  const isOpen = () => socket?.readyState === WebSocket.OPEN;

  function connect() {
    clearTimeout(retryTimer);
    socket = new WebSocket(location.origin.replace("http", "ws") + socketUrl);
    socket.onopen = () => {
      clearTimeout(bannerTimer);
      bannerTimer = null;
      banner.hidden = true;
      document.body.dataset.socket = "open";
      fire("up");
      for (const text of unsent.splice(0)) socket.send(text);
    };
    socket.onmessage = ({ data }) => {
      heard();
      silences = failures = 0;
      if (data.startsWith("<!--")) return;
      held.push({ data, arrivedAt: performance.now() });
      release();
    };
    socket.onclose = ({ code }) => drop(code);
    expectAnswer();
  }

  function drop(code) {
    if (!socket) return;
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
    socket = null;
    heard();
    finished = code === RELOAD || code === FOR_GOOD;
    if (code === RELOAD && quiet !== "yes") setTimeout(reload, BANNER_AFTER_MS);
    if (finished) return;
    document.body.dataset.socket = "down";
    if (quiet !== "yes") bannerTimer ??= setTimeout(() => (banner.hidden = false), BANNER_AFTER_MS);
    fire("down");
    retry();
  }

  // Never after longer than a small part of a turn.
  function retry() {
    const wait = Math.min(250 * 2 ** failures, LONGEST_RETRY_MS) * (0.5 + Math.random());
    retryTimer = setTimeout(failures++ ? connectIfServed : connect, wait);
  }

  // Firefox adds a pause of its own, up to a minute, after each socket that fails to open. A failed
  // request costs nothing, so the socket waits for one that succeeds. One that hangs delays no other.
  async function connectIfServed() {
    retry();
    const request = new AbortController();
    setTimeout(() => request.abort(), PING_AFTER_MS);
    const answer = await fetch("/healthz", { cache: "no-store", signal: request.signal }).catch(() => null);
    if (answer && answer.status < 500 && !socket && !finished) connect();
  }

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
      show(held.shift());
    }
  }

  function show({ data, arrivedAt }) {
    const focusedId = document.activeElement.id;
    const frame = Object.assign(document.createElement("template"), { innerHTML: data });
    fire("before", frame.content);
    [...frame.content.children].forEach(swap);
    if (focusedId && document.activeElement === document.body) {
      document.getElementById(focusedId)?.focus({ preventScroll: true });
    }
    const redirect = document.querySelector("#socket-notice [data-redirect]");
    redirect?.remove();
    if (redirect) leaveFor(redirect.dataset.redirect);
    const notice = document.querySelector("#socket-notice .toast:not([data-seen])");
    if (notice) {
      fadeLater(notice);
      fire("refused", notice.dataset.about);
    }
    fire("after", { arrivedAt });
  }

  // A second start aborts the first, so on a slow line the page might never get away.
  function leaveFor(url) {
    if (url === destination) return;
    destination = url;
    location.assign(url);
    clearTimeout(leavingTimer);
    leavingTimer = setTimeout(stay, LEAVING_MS);
  }

  // The player may have stopped the loading.
  function stay() {
    destination = null;
    if (owesReload) reload();
  }

  function reload() {
    owesReload = true;
    if (!destination) location.reload();
  }

  function swap(element) {
    const target = document.getElementById(element.id);
    const asking = new CustomEvent("socket:swap", { detail: element, bubbles: true, cancelable: true });
    if (!target?.dispatchEvent(asking)) return;
    const how = element.dataset.swap;
    if (how === "append") target.append(...element.childNodes);
    else if (how === "children") target.replaceChildren(...element.childNodes);
    else target.replaceWith(element);
    htmx.process(how ? target : element);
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
  }, { capture: true });

  function heard() {
    heardAt = Date.now();
    clearTimeout(answerTimer);
    answerTimer = null;
  }

  function expectAnswer() {
    // Patience grows, or a slow link would never get to connect.
    answerTimer ??= setTimeout(() => {
      silences += 1;
      drop();
    }, ANSWER_WITHIN_MS * Math.min(1 + silences, 5));
  }

  // A sleeping phone or a changed network leaves a socket that looks open and is dead.
  function probe() {
    if (!isOpen()) return;
    socket.send('{"type":"ping"}');
    expectAnswer();
  }

  setInterval(() => Date.now() - heardAt > PING_AFTER_MS && probe(), PING_AFTER_MS / 4);
  document.addEventListener("visibilitychange", () => document.hidden || probe());
  addEventListener("online", probe);
  addEventListener("offline", () => drop());
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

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

  // While the socket is down, a message waits for the next one.
  function send(message) {
    if (finished) return reload();
    if (!isOpen()) return unsent.push(JSON.stringify(message));
    socket.send(JSON.stringify(message));
    // Silence after a message is worth a question sooner than usual.
    const sentAt = Date.now();
    setTimeout(() => heardAt < sentAt && probe(), SUSPECT_AFTER_MS);
  }

  // Once the page's other scripts are listening.
  document.addEventListener("DOMContentLoaded", connect);

  return { send, toast, holdFrames, isOpen };
})();

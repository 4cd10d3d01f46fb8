// Plays a deal that has no table. Each move is a request by the form #position, and its answer is a
// frame such as a socket would bring. The opponents move when the page asks them to.
(() => {
  const PAUSE_MS = 450;
  const QUICK_PAUSE_MS = 100;
  const RETRY_MS = 3000;
  const TOO_MANY_REQUESTS = 429;
  const banner = /** @type {HTMLElement} */ (document.getElementById("socket-down"));
  const position = () => /** @type {HTMLFormElement} */ (document.getElementById("position"));
  /** @type {HTMLFormElement | undefined} */
  let answered;
  let wasRefused = false;
  let timer = 0;

  /** @param {number} milliseconds */
  function askIn(milliseconds) {
    clearTimeout(timer);
    timer = setTimeout(() => htmx.trigger(position(), "move"), milliseconds);
  }

  function pause() {
    if (wasRefused) return RETRY_MS;
    const reading = document.querySelector("[data-winner]") ? tableStage.readingMs() : 0;
    return reading + (tableStage.isQuick() ? QUICK_PAUSE_MS : PAUSE_MS);
  }

  function goOn() {
    if (answered === position()) return;
    answered = position();
    if (answered.hasAttribute("data-waits")) askIn(pause());
    wasRefused = false;
  }

  document.addEventListener("table:move", ({ detail: move }) => {
    const choice = { type: "hidden", name: "choice", value: move.split(" ")[1], className: "unanswered" };
    position().querySelector(".unanswered")?.remove();
    position().append(Object.assign(document.createElement("input"), choice));
    askIn(0);
  });

  document.addEventListener("htmx:afterRequest", ({ target, detail: { xhr } }) => {
    if (target !== position()) return;
    const isLost = xhr.status === 0 || xhr.status >= 500;
    banner.hidden = !isLost;
    if (isLost) {
      // The form says which position it was sent from, so a move that did arrive is not made twice.
      askIn(RETRY_MS);
    } else if (xhr.status === TOO_MANY_REQUESTS) {
      siteSocket.receive(document.getElementById("too-often")?.innerHTML ?? "");
    } else if (xhr.status >= 400) {
      // The login has changed, and with it the form's token.
      location.reload();
    } else if (xhr.responseText) {
      siteSocket.receive(xhr.responseText);
    }
  });

  document.addEventListener("socket:refused", () => {
    wasRefused = true;
  });
  document.addEventListener("socket:after", goOn);
  // The other scripts and htmx have started by then. The former act on a frame, so they get one.
  addEventListener("load", () => siteSocket.receive(""));
})();

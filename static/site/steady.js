// What a person is using stays under the finger when the page above it grows by itself.
// Safari never sees to that, and other browsers only hold whatever is highest on the screen.
(() => {
  // Any longer, and news above would be kept off the screen of someone who is only looking.
  const IN_USE_MS = 10000;
  const CONTROLS = "a, button, input, label, select, summary, textarea";
  const MOST_SCROLLS = 50;

  /** @type {Element | null} */
  let used = null;
  let usedAt = 0;
  let isHolding = false;

  /** @param {Event} event */
  function note({ target }) {
    used = /** @type {Element} */ (target).closest(CONTROLS);
    usedAt = performance.now();
  }

  /**
   * A sticky control hides how far it has moved, so one scroll may not be enough.
   * @param {Element} control
   * @param {number} top
   */
  function putBack(control, top) {
    const astray = () => control.getBoundingClientRect().top - top;
    const [from, atFirst] = [scrollY, astray()];
    for (let count = 0; count < MOST_SCROLLS && Math.abs(astray()) >= 1; count++) scrollBy(0, astray());
    if (scrollY !== from && astray() === atFirst) scrollTo(scrollX, from);
  }

  function holdStill() {
    const control = used;
    if (!control || isHolding || performance.now() - usedAt > IN_USE_MS || control.closest("dialog")) return;
    const { top, bottom } = control.getBoundingClientRect();
    if (bottom <= 0 || top >= innerHeight) return;
    isHolding = true;
    // After all the changes that come together, and before they are painted.
    queueMicrotask(() => {
      isHolding = false;
      if (control.getClientRects().length) putBack(control, top);
    });
  }

  // A dialog that closes is no control, so the button that opened it is forgotten.
  for (const name of ["click", "input", "close"]) addEventListener(name, note, true);

  document.addEventListener("socket:before", holdStill);
  for (const name of ["htmx:beforeSwap", "htmx:sendError"]) {
    document.addEventListener(name, (event) => {
      const { requestConfig } = /** @type {CustomEvent} */ (event).detail;
      // The answer to a tap is what the person wants to see.
      if (!requestConfig.triggeringEvent?.isTrusted) holdStill();
    });
  }
})();

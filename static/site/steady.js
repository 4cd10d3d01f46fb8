// What a person is tapping stays under the finger when the page above it grows by itself.
// Safari never sees to that, and other browsers only hold whatever is highest on the screen.
(() => {
  // Any longer, and news above would be kept off the screen of someone who is only looking.
  const IN_USE_MS = 10000;

  /** @type {Element | null} */
  let touched = null;
  let touchedAt = 0;

  addEventListener("pointerdown", ({ target }) => {
    touched = /** @type {Element} */ (target).closest("a, button, input, label, select, summary, textarea");
    touchedAt = performance.now();
  });

  function holdStill() {
    const control = touched;
    if (!control || performance.now() - touchedAt > IN_USE_MS || control.closest("dialog")) return;
    const { top, bottom } = control.getBoundingClientRect();
    if (bottom <= 0 || top >= innerHeight) return;
    // After the change, and before it is painted.
    queueMicrotask(() => {
      const now = control.getBoundingClientRect();
      if (now.height && Math.abs(now.top - top) >= 1) scrollBy(0, now.top - top);
    });
  }

  document.addEventListener("socket:before", holdStill);
  document.addEventListener("htmx:beforeSwap", (event) => {
    const { requestConfig } = /** @type {CustomEvent} */ (event).detail;
    // The answer to a tap is what the person wants to see.
    if (!requestConfig.triggeringEvent?.isTrusted) holdStill();
  });
})();

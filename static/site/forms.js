// Every form of the site: it is sent once, and its refusal is brought into view.
(() => {
  // After so long with no answer, a tap tries again. The server knows a repeat by the visit.
  const ANSWER_MS = 8000;
  const VISIT = "page_visit";
  const REFUSALS = ".errorlist, .errornote, .notice.error, [data-refusal]";

  /** The same through reloads and steps back, which is how people retry after a lost answer. */
  function nameVisit() {
    const fresh = crypto.getRandomValues(new Uint32Array(4)).join("-");
    const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
    try {
      const isRetry = arrival && arrival.type !== "navigate" && sessionStorage.getItem(VISIT);
      if (!isRetry) sessionStorage.setItem(VISIT, fresh);
      return () => sessionStorage.getItem(VISIT) ?? fresh;
    } catch {
      return () => "";
    }
  }

  const visit = nameVisit();
  /** @type {Element | null} */
  let busy = null;
  let timer = 0;

  function release() {
    clearTimeout(timer);
    busy?.removeAttribute("aria-busy");
    busy = null;
  }

  // On the window, so that htmx and the pages' own scripts have had their say.
  addEventListener("submit", (event) => {
    const form = /** @type {HTMLFormElement} */ (event.target);
    const method = event.submitter?.getAttribute("formmethod") ?? form.getAttribute("method");
    if (event.defaultPrevented || method?.toLowerCase() !== "post") return;
    if (busy) return event.preventDefault();
    form.querySelector(`[name=${VISIT}]`)?.remove();
    form.append(Object.assign(document.createElement("input"), { type: "hidden", name: VISIT, value: visit() }));
    busy = event.submitter ?? form;
    busy.setAttribute("aria-busy", "true");
    timer = window.setTimeout(release, ANSWER_MS);
  });
  addEventListener("pagehide", release);

  /** @param {ParentNode} part */
  function showRefusal(part) {
    // Not what stands on every page, such as a moderator's notice.
    const refusal = [...part.querySelectorAll(REFUSALS)].find(
      (each) => each.closest("form, .messages, [data-refusal]") && !each.closest("[hidden], dialog:not([open])"),
    );
    if (!refusal) return;
    for (let folded = refusal.closest("details"); folded; folded = folded.parentElement?.closest("details") ?? null) {
      folded.open = true;
    }
    const { top, bottom } = refusal.getBoundingClientRect();
    if (top < 0 || bottom > innerHeight) refusal.scrollIntoView({ block: "center", behavior: "instant" });
  }

  // After the browser has restored its own idea of where the page was.
  addEventListener("load", () => requestAnimationFrame(() => showRefusal(document)));
  document.addEventListener("htmx:afterSettle", (event) => {
    const { requestConfig } = /** @type {CustomEvent} */ (event).detail;
    if (requestConfig?.verb === "post") showRefusal(/** @type {Element} */ (event.target));
  });
})();

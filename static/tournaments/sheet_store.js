// What a phone keeps of a score sheet: its waiting taps, its last state, and the page itself.

/**
 * @typedef {object} Tap
 * @property {string} id
 * @property {string} what
 * @property {string} who
 * @property {string} text What the keeper reads while it waits.
 * @property {number} version Of the sheet that it is meant to follow.
 * @property {number} size
 * @property {number} at
 * @property {boolean} [tried] It may have arrived.
 * @property {boolean} [confirmed]
 *
 * @typedef {{ taps: Tap[], phone?: string, html?: string, version?: number, at?: number }} Kept
 */

// biome-ignore lint/correctness/noUnusedVariables: sheet.js uses it.
const sheetStore = (() => {
  const PREFIX = "sheet:";
  // sheet_worker.js reads it.
  const CACHE = "sheets";
  const KEPT_MS = 30 * 24 * 3600 * 1000;
  const PAGES_KEPT = 5;
  const key = PREFIX + location.pathname;
  /** Serves while the page is open, where the browser stores nothing. @type {Kept} */
  let inMemory = { taps: [] };
  let isStored = true;

  /** Afresh each time, as another tab may have the same sheet. @returns {Kept} */
  function read() {
    try {
      return (isStored && JSON.parse(localStorage.getItem(key) ?? "null")) || inMemory;
    } catch {
      return inMemory;
    }
  }

  /** @param {(kept: Kept) => unknown} how */
  function change(how) {
    inMemory = read();
    how(inMemory);
    inMemory.at = Date.now();
    try {
      localStorage.setItem(key, JSON.stringify(inMemory));
    } catch {
      isStored = false;
    }
  }

  function forgetOldSheets() {
    for (const name of Object.keys(localStorage).filter((one) => one.startsWith(PREFIX))) {
      if (Date.now() - JSON.parse(localStorage[name]).at > KEPT_MS) localStorage.removeItem(name);
    }
  }

  /** So that it opens with no signal. Browsers allow this over HTTPS only. @param {string} worker */
  async function keepPage(worker) {
    forgetOldSheets();
    await navigator.serviceWorker.register(worker);
    const parts = [...document.querySelectorAll("script[src], link[rel=stylesheet], link[rel=icon], img")];
    const addresses = parts.map((part) => part.getAttribute("src") ?? part.getAttribute("href") ?? "");
    const wanted = new Set([location.pathname, ...addresses].map((one) => new URL(one, location.href).href));
    const cache = await caches.open(CACHE);
    await cache.addAll([...wanted]);
    const others = (await cache.keys()).filter(({ url }) => !wanted.has(url));
    const pages = others.filter(({ url }) => url.endsWith("/")).slice(1 - PAGES_KEPT);
    await Promise.all(others.filter((one) => !pages.includes(one)).map((one) => cache.delete(one)));
  }

  return { read, change, keepPage, isStored: () => isStored };
})();

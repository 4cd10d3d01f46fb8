// An announcement goes when its time is up, and one that was closed stays closed in this browser.
(() => {
  const KEY = "closed-announcements";
  const REMEMBERED = 20;
  // A longer timeout would fire at once.
  const LONGEST_MS = 2 ** 31 - 1;

  /** @returns {string[]} */
  function closed() {
    try {
      return (localStorage.getItem(KEY) ?? "").split(" ");
    } catch {
      return [];
    }
  }

  function tidy() {
    for (const banner of document.querySelectorAll("[data-announcement]")) {
      const { announcement = "", secondsLeft } = /** @type {HTMLElement} */ (banner).dataset;
      if (closed().includes(announcement)) banner.remove();
      else setTimeout(() => banner.remove(), Math.min(Number(secondsLeft) * 1000, LONGEST_MS));
    }
  }

  document.addEventListener("click", ({ target }) => {
    const banner = target instanceof Element && target.closest("[data-announcement] > .close")?.parentElement;
    if (!banner) return;
    banner.remove();
    try {
      localStorage.setItem(KEY, [banner.dataset.announcement, ...closed()].slice(0, REMEMBERED).join(" "));
    } catch {
      // A browser that stores nothing shows it again on the next page.
    }
  });
  document.addEventListener("htmx:afterSwap", tidy);
  tidy();
})();

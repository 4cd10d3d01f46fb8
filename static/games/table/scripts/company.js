// Sharing the table's link, and knowing whether its player is here to be dealt in unasked.
window.tableCompany = (() => {
  const PRESENT_MS = 20000;
  let touchedAt = Date.now();

  async function share(link) {
    try {
      if (navigator.share) return await navigator.share({ text: link.dataset.share, url: link.href });
      await navigator.clipboard.writeText(link.href);
      link.closest("dialog")?.close();
      siteSocket.toast(link.dataset.copied);
    } catch (error) {
      // Outside HTTPS a browser has neither.
      if (error.name !== "AbortError") prompt(link.textContent, link.href);
    }
  }

  for (const gesture of ["pointerdown", "keydown"]) document.addEventListener(gesture, () => (touchedAt = Date.now()));

  document.addEventListener("click", (event) => {
    const link = event.target.closest("[data-share]");
    if (!link) return;
    event.preventDefault();
    share(link);
  });

  return { isPresent: () => !document.hidden && Date.now() - touchedAt < PRESENT_MS };
})();

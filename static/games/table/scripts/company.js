// Saying that the table's link is copied, and knowing whether its player is here to be dealt in unasked.
window.tableCompany = (() => {
  const PRESENT_MS = 20000;
  let touchedAt = Date.now();

  for (const gesture of ["pointerdown", "keydown"]) document.addEventListener(gesture, () => (touchedAt = Date.now()));

  document.addEventListener("share:copied", (event) => {
    event.preventDefault();
    event.target.closest("dialog")?.close();
    siteSocket.toast(event.target.dataset.copied);
  });

  return { isPresent: () => !document.hidden && Date.now() - touchedAt < PRESENT_MS };
})();

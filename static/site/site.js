// Dialogs, the header's menus and messages. Listeners sit on the document, so they also serve
// whatever htmx swaps in later.
(() => {
  function isOnBackdrop({ target, clientX, clientY }) {
    if (!target.matches("dialog[open]")) return false;
    const box = target.getBoundingClientRect();
    return clientX < box.left || clientX > box.right || clientY < box.top || clientY > box.bottom;
  }

  // A selection dragged out of a dialog ends in a click on the backdrop, and must not close it.
  let pressedOnBackdrop = false;
  document.addEventListener("pointerdown", (event) => {
    pressedOnBackdrop = isOnBackdrop(event);
  });

  document.addEventListener("click", (event) => {
    const { target } = event;
    if (pressedOnBackdrop && isOnBackdrop(event)) target.close();
    target.closest("[data-close]")?.closest("dialog")?.close();

    const opener = target.closest("[data-open]");
    const dialog = opener && document.getElementById(opener.dataset.open);
    if (dialog && !dialog.open) dialog.showModal();

    target.closest("[data-dismiss]")?.closest(".notice").remove();
    for (const menu of document.querySelectorAll(".menu[open]")) {
      if (!menu.contains(target)) menu.open = false;
    }
  });

  // Each answer to a poll would send the page off anew, and on a slow line it would never arrive.
  const LEAVING_MS = 30000;
  let sentOffAt = 0;
  document.addEventListener("htmx:beforeOnLoad", (event) => {
    if (!["HX-Redirect", "HX-Refresh"].some((name) => event.detail.xhr.getResponseHeader(name))) return;
    if (Date.now() - sentOffAt < LEAVING_MS) event.preventDefault();
    else sentOffAt = Date.now();
  });

  document.addEventListener("keydown", ({ key }) => {
    const menu = key === "Escape" && document.querySelector(".menu[open]");
    if (!menu) return;
    menu.open = false;
    menu.querySelector("summary").focus();
  });
})();

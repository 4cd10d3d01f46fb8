// The small table's comforts. Listeners sit on the document, as htmx replaces the whole form.
(() => {
  const table = () => document.getElementById("small-table");
  let usesKeys = false;

  function checkBurial() {
    const bury = table()?.querySelector("[data-bury]");
    if (bury) bury.disabled = table().querySelectorAll(":checked").length !== 2;
  }

  document.addEventListener("change", checkBurial);
  document.addEventListener("keydown", () => (usesKeys = true));
  document.addEventListener("pointerdown", () => (usesKeys = false));

  // The card leaves the hand at once, however slow the line is.
  document.addEventListener("htmx:beforeSend", ({ detail }) => {
    const button = detail.requestConfig.triggeringEvent?.submitter;
    if (!button?.closest(".own-cards")) return;
    const laid = Object.assign(document.createElement("div"), { className: "from-bottom fresh sending" });
    laid.append(button.firstElementChild.cloneNode(true));
    button.classList.add("sent");
    const cloth = table().querySelector(".cloth");
    if (cloth.dataset.taker) cloth.querySelector(".laid").replaceChildren();
    delete cloth.dataset.taker;
    cloth.querySelector(".laid").append(laid);
  });

  function showFailure({ target }) {
    if (target !== table()) return;
    target.querySelector(".sending")?.remove();
    target.querySelector(".sent")?.classList.remove("sent");
    target.querySelector(".offline").hidden = false;
  }

  document.addEventListener("htmx:sendError", showFailure);
  document.addEventListener("htmx:responseError", (event) => {
    // The login has changed, and with it the form's token.
    if (event.detail.xhr.status === 403) location.reload();
    else showFailure(event);
  });

  document.addEventListener("htmx:afterSwap", () => {
    checkBurial();
    if (!usesKeys || document.activeElement !== document.body) return;
    table()?.querySelector("[name=choice]:enabled, .call a")?.focus({ preventScroll: true });
  });

  checkBurial();
})();

// An element with data-share hands that text, and its link, to the phone's share sheet. Where
// there is none, it copies the link, or else the text.
(() => {
  /** Over plain HTTP, as on a club's own network, only this older way is left.
   * @param {HTMLElement} button
   * @param {string} text */
  function copyBySelecting(button, text) {
    const field = Object.assign(document.createElement("textarea"), {
      className: "visually-hidden",
      readOnly: true,
      value: text,
    });
    // Beside the button, as nothing outside an open dialog can be selected.
    button.after(field);
    field.select();
    const isCopied = document.execCommand("copy");
    field.remove();
    button.focus();
    return isCopied;
  }

  /** @param {HTMLElement} button */
  async function share(button) {
    const text = button.dataset.share || undefined;
    const link = button.dataset.link || button.getAttribute("href");
    const url = link ? new URL(link, location.href).href : undefined;
    if (navigator.share) {
      try {
        return await navigator.share({ text, url });
      } catch (error) {
        // The sheet was closed, or is open already.
        if (error instanceof DOMException && ["AbortError", "InvalidStateError"].includes(error.name)) return;
      }
    }
    const copy = url ?? text ?? "";
    try {
      await navigator.clipboard.writeText(copy);
    } catch {
      if (!copyBySelecting(button, copy)) return void prompt(button.textContent?.trim(), copy);
    }
    // A page that says so in its own way cancels this.
    if (button.dispatchEvent(new Event("share:copied", { bubbles: true, cancelable: true }))) {
      (button.querySelector("span") ?? button).textContent = button.dataset.copied ?? "";
    }
  }

  document.addEventListener("click", (event) => {
    const button = event.target instanceof Element && event.target.closest("[data-share]");
    if (!(button instanceof HTMLElement)) return;
    event.preventDefault();
    share(button);
  });
})();

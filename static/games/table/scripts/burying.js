// Burying: choose two cards and confirm, or double-click each with a mouse.
(() => {
  const $ = (selector) => document.querySelector(selector);
  const buttonOf = (card) => $(`#hand [data-move="bury ${card}"]`);
  let chosen = [];
  // The second of two confirmed cards. The table takes them one at a time.
  let following = null;
  let lastTap = {};
  let isMouse = false;

  function show() {
    const confirm = $("#bury");
    chosen = confirm ? chosen.filter(buttonOf).slice(-confirm.dataset.count) : [];
    for (const card of document.querySelectorAll("#hand [data-move^=bury]")) {
      card.setAttribute("aria-pressed", chosen.includes(card.dataset.card));
    }
    if (confirm) confirm.disabled = chosen.length < confirm.dataset.count;
  }

  function tap(button, { detail: clickCount }) {
    const { card } = button.dataset;
    const isSameCard = card === lastTap.card;
    lastTap = { card };
    if (isMouse && isSameCard && clickCount === 2) return tableClicks.move(button);
    if (isMouse && clickCount > 2) return;
    chosen = chosen.includes(card) ? chosen.filter((other) => other !== card) : [...chosen, card];
    show();
  }

  document.addEventListener("pointerdown", ({ pointerType }) => (isMouse = pointerType === "mouse"));
  document.addEventListener("click", (event) => {
    const card = event.target.closest("[data-move^=bury]");
    if (card) tap(card, event);
    if (!event.target.closest("#bury")) return;
    following = chosen.length > 1 ? { card: chosen[1], after: tableClicks.seq() } : null;
    tableClicks.move(buttonOf(chosen[0]));
  });

  document.addEventListener("socket:refused", () => (following = null));
  document.addEventListener("socket:after", () => {
    show();
    if (!following || following.after === tableClicks.seq()) return;
    const button = buttonOf(following.card);
    following = null;
    if (button) tableClicks.move(button);
  });
})();

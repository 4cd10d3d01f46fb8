// Burying: choose two cards and confirm, or double-click each.
(() => {
  const DOUBLE_TAP_MS = 300;
  const $ = (selector) => document.querySelector(selector);
  const buttonOf = (card) => $(`#hand [data-move="bury ${card}"]`);
  let chosen = [];
  // The second of two confirmed cards. The table takes them one at a time.
  let following = null;
  let lastTap = {};

  function show() {
    const confirm = $("#bury");
    chosen = confirm ? chosen.filter(buttonOf).slice(-confirm.dataset.count) : [];
    for (const card of document.querySelectorAll("#hand [data-move^=bury]")) {
      card.setAttribute("aria-pressed", chosen.includes(card.dataset.card));
    }
    if (confirm) confirm.disabled = chosen.length < confirm.dataset.count;
  }

  function tap(button, { detail: clickCount, timeStamp }) {
    const { card } = button.dataset;
    const isSameCard = card === lastTap.card;
    // Safari counts no taps, and a key has no count at all.
    const isDouble = clickCount === 2 || (clickCount === 1 && timeStamp - lastTap.timeStamp < DOUBLE_TAP_MS);
    lastTap = { card, timeStamp };
    if (isSameCard && isDouble) return tableClicks.move(button);
    if (clickCount > 2) return;
    chosen = chosen.includes(card) ? chosen.filter((other) => other !== card) : [...chosen, card];
    show();
  }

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

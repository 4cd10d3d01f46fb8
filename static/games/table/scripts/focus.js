// Keyboard play: arrows move between cards and bids, and focus follows the game when the element
// that had it is gone. It never leaves the chat, a dialog or any other control by itself.
(() => {
  const CHOICES = "#prompt button:enabled, #claim:not([hidden]), #hand button:enabled";
  const handArea = document.querySelector(".hand-area");
  let usesKeyboard = false;

  document.addEventListener("pointerdown", () => (usesKeyboard = false));

  document.addEventListener("keydown", (event) => {
    usesKeyboard = true;
    const { key, target } = event;
    // A key held down must not play the card that focus lands on next.
    if (event.repeat && key === "Enter" && target.closest(".game")) event.preventDefault();
    const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (!step || event.altKey || target.closest("input, dialog")) return;
    const choices = [...document.querySelectorAll(CHOICES)];
    const index = choices.indexOf(target);
    choices.at(index < 0 ? 0 : (index + step) % choices.length)?.focus();
  });

  function follow() {
    const active = document.activeElement;
    if (!usesKeyboard || (active !== document.body && active !== handArea)) return;
    // Never onto a choice in advance, which a key meant for the last turn would make.
    const next = document.querySelector("#lesson-onward.button:not([hidden]), #bid-pass[data-move], #panel-actions .primary, #hand [data-move]");
    next?.focus({ preventScroll: true });
    if (document.activeElement === document.body) handArea.focus({ preventScroll: true });
  }

  document.addEventListener("socket:after", follow);
  // The result panel waits for the last trick to be read, and cannot take focus until then.
  document.addEventListener("table:panel", follow);
  document.addEventListener("table:settled", follow);
})();

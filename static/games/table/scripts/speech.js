// Tells a screen reader what the table only shows: cards, passes, a new hand, and a closed chat.
(() => {
  const KEPT_LINES = 8;
  const all = (selector) => [...document.querySelectorAll(selector)];
  const spoken = document.getElementById("spoken");
  const nickAt = (element) => element.closest(".player").querySelector(".nick").textContent;

  function say(text) {
    spoken.append(Object.assign(document.createElement("p"), { textContent: text }));
    while (spoken.children.length > KEPT_LINES) spoken.firstElementChild.remove();
  }

  // Calls `tell` with those of the things now on the page that were not there before the frame.
  function onNew(find, tell) {
    let before;
    document.addEventListener("socket:before", () => (before = find()));
    document.addEventListener("socket:after", () => {
      const added = find().filter((thing) => !before.includes(thing));
      if (added.length) tell(added, before);
    });
  }

  document.addEventListener("table:card", ({ detail: { place, card, endsTrick } }) => {
    const nick = nickAt(document.getElementById(`player-${place}`));
    say(`${nick}: ${card.getAttribute("aria-label")}.`);
    if (endsTrick) say(document.getElementById("trick-winner").textContent);
  });

  onNew(
    () => all("[data-passed]").map((tag) => `${nickAt(tag)}: ${tag.textContent}`),
    (passes) => passes.forEach(say),
  );
  onNew(
    () => all("#hand button").map((card) => card.getAttribute("aria-label")),
    (cards) => say(`${spoken.dataset.newCards}: ${cards.join("; ")}`),
  );
  onNew(
    () => all("#prompt p, .sitting-out, #claim:not([hidden])").map((prompt) => prompt.innerText),
    (prompts) => prompts.forEach(say),
  );
  onNew(
    () => all("#chat-log p"),
    (lines, before) => {
      // An open chat speaks for itself, and one that was loaded afresh holds old lines.
      const isClosed = !document.getElementById("sidebar").offsetParent;
      if (isClosed && before.at(-1)?.isConnected) lines.forEach((line) => say(line.textContent));
    },
  );
})();

// Marks the words of the game wherever the table writes them, and tells a tapped one's meaning.
// A marked word takes no focus, as a frame could pass that on to a card: a keyboard or a screen
// reader opens the same dialog from the options, with the words now on the table first.
(() => {
  // None of these lies next to a card or a bid, which a tap that missed would play.
  const TEXTS = `#coach, #advice, #declared, #felt-label, #result, #counter, .terms > :first-child, .tag, .sitting-out,
    .trick-count:not(#tricks-bottom)`;
  const NICKS = "#declared > span, thead, h2";
  const LETTER = "\\p{L}";
  const dialog = /** @type {HTMLDialogElement} */ (document.getElementById("words-dialog"));
  const turnNotice = /** @type {HTMLElement} */ (dialog.querySelector(".your-turn"));
  const entries = [...dialog.querySelectorAll("div")];

  // The last word first, so that "mazā zole" is not taken for one of the mazie and a zole.
  const sought = [...entries].reverse();
  const forms = sought.map(({ dataset }) => dataset.forms?.replace(/, */g, "|").replaceAll("*", `${LETTER}*`));
  const pattern = new RegExp(`(^|\\P{L})(?:(${forms.join(")|(")}))(?!${LETTER})`, "giu");

  /** @param {Text} node */
  function markText(node) {
    // One element, as the text was one item to a flex container.
    const whole = document.createElement("bdi");
    let from = 0;
    for (const { 0: all, 1: before, index, ...groups } of node.data.matchAll(pattern)) {
      const word = Object.assign(document.createElement("u"), { textContent: all.slice(before.length) });
      word.dataset.word = sought.find((_, place) => groups[place + 2])?.dataset.word;
      whole.append(node.data.slice(from, index + before.length), word);
      from = index + all.length;
    }
    if (!from) return;
    whole.append(node.data.slice(from));
    node.replaceWith(whole);
  }

  /** @param {ParentNode} root */
  function mark(root) {
    for (const element of root.querySelectorAll(TEXTS)) {
      for (const part of [element, ...element.querySelectorAll("*")]) {
        if (part.matches(NICKS) || part.closest("thead, bdi, a, button")) continue;
        for (const node of [...part.childNodes]) if (node instanceof Text) markText(node);
      }
    }
  }

  /** @param {string} [word] With none, all are shown. */
  function open(word) {
    /** @param {HTMLElement} entry */
    const isOnTable = ({ dataset }) => document.querySelector(`.game [data-word="${dataset.word}"]`);
    dialog.querySelector("dl")?.append(...entries.filter(isOnTable), ...entries.filter((entry) => !isOnTable(entry)));
    for (const entry of entries) entry.hidden = Boolean(word) && entry.dataset.word !== word;
    dialog.classList.toggle("one-word", Boolean(word));
    tellOfTurn();
    dialog.showModal();
  }

  // The dialog never closes by itself: the tap that was to close it would fall on a card.
  function tellOfTurn() {
    const mine = document.getElementById("status")?.dataset.mine ?? "";
    turnNotice.hidden = !mine || "solo" in (document.getElementById("session")?.dataset ?? {});
    turnNotice.textContent = turnNotice.hidden ? "" : mine;
  }

  document.addEventListener("click", ({ target }) => {
    if (!(target instanceof HTMLElement)) return;
    if (target.matches("u[data-word], #open-words")) open(target.dataset.word);
  });
  // Before a frame is on the page, so that a live region is read out once.
  document.addEventListener("socket:before", ({ detail: frame }) => mark(frame));
  document.addEventListener("socket:after", () => dialog.open && tellOfTurn());
  mark(document);
})();

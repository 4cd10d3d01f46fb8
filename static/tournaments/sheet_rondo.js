// A rondo's part of the keypad. The server lists all that can happen, so this needs no signal either.

// biome-ignore lint/correctness/noUnusedVariables: sheet.js uses it.
const sheetRondo = (() => {
  const LOST = "L";
  /** The seats whose answer is the keeper's own, and not an offer. @type {Set<number>} */
  const answered = new Set();
  /** @type {(selector: string) => HTMLInputElement[]} */
  const all = (selector) => /** @type {HTMLInputElement[]} */ ([...document.querySelectorAll(selector)]);
  /** @type {(name: string) => string | undefined} */
  const chosen = (name) => all(`[name=${name}]:checked`)[0]?.value;

  /** @type {(playing: number[], dealer: number, names: string[]) => void} */
  function draw(playing, dealer, names) {
    const size = names.length;
    const [write] = all("#write-rondo");
    if (!write || chosen("contract") !== "rondo") return answered.clear();
    /** The likeliest first, each with its odd points. @type {[string, number][]} */
    const patterns = JSON.parse(all("#rondo-patterns")[0].textContent ?? "");
    const parties = size > playing.length ? [...playing, dealer] : playing;
    const who = Number(chosen("who"));
    const loser = parties.includes(who) ? who : dealer;
    const known = parties.map((seat) => (seat === loser ? LOST : answered.has(seat) && chosen(`took${seat}`)));
    const [marks, odd] = patterns.find(([each]) => known.every((mark, n) => !mark || mark === each[n])) ?? ["", 0];
    const markOf = (/** @type {number} */ seat) => marks[parties.indexOf(seat)];

    for (const row of all("#rondo [data-seat]")) {
      const seat = Number(row.dataset.seat);
      row.hidden = seat === loser || !parties.includes(seat);
      // At five seats the dealer's row is for both who sit out.
      const others = seat === dealer ? names.filter((_, other) => !parties.includes(other)) : [];
      all("#rondo [data-seat] legend")[seat].textContent = [names[seat], ...others].join(", ");
      for (const radio of all(`[name=took${seat}][value="${markOf(seat)}"]`)) radio.checked = true;
    }
    for (const box of all("[name=odd]")) {
      const draws = odd > 0 && markOf(Number(box.value)) === LOST;
      /** @type {HTMLElement} */ (box.parentElement).hidden = !draws;
      box.checked &&= draws;
    }
    const drew = all("[name=odd]:checked").map((box) => box.value);
    all("#odd-points")[0].hidden = !odd;
    all("#odd-count")[0].textContent = String(odd);
    all("#no-such-rondo")[0].hidden = Boolean(marks);
    write.disabled = !marks || drew.length !== odd;
    write.value = ["rondo", Array.from({ length: size }, (_, seat) => markOf(seat) ?? "-").join(""), ...drew].join(" ");
  }

  /** @param {EventTarget | null} target */
  function noteAnswer(target) {
    if (target instanceof HTMLInputElement && target.name.startsWith("took")) answered.add(Number(target.name.at(-1)));
  }

  return { draw, noteAnswer };
})();

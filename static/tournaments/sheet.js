// A score sheet that needs no signal. A tap waits on the phone until the server has answered it, and
// has an id, so it can be sent any number of times. This counts deals; only the server counts points.
(() => {
  const TICK_MS = 3000;
  const ANSWER_MS = 8000;
  // With a good signal a tap is answered before anything says that it waits.
  const DELAYED_MS = 700;
  const DOUBLE_TAP_MS = 500;
  const ECHO_MS = 3000;
  // No sheet has this version, so the server answers such a tap with a question for the keeper.
  const ASK = -1;

  /**
   * @typedef {{ text: string, isDeal: boolean }} Line
   * @typedef {object} Course The sheet as the server has it.
   * @property {number} version
   * @property {string[]} names
   * @property {Line[]} lines
   * @property {string[]} lastTaps
   * @property {boolean} endedEarly
   * @property {number | null} deals
   * @property {number[][]} lineups Who plays, by the dealer's seat.
   */

  const form = /** @type {HTMLFormElement} */ (document.getElementById("sheet-form"));
  const keeper = () => /** @type {HTMLElement} */ (document.getElementById("keeper"));
  /** @type {(selector: string) => HTMLElement[]} */
  const all = (selector) => /** @type {HTMLElement[]} */ ([...form.querySelectorAll(selector)]);
  /** @type {(selector: string) => HTMLInputElement[]} */
  const inputs = (selector) => /** @type {HTMLInputElement[]} */ (all(selector));
  /** @returns {Course | null} */
  const course = () => JSON.parse(document.getElementById("course")?.textContent ?? "null");
  const waiting = () => sheetStore.read().taps;
  const newId = () => [...crypto.getRandomValues(new Uint32Array(2))].map((part) => part.toString(36)).join("-");

  /** @type {(selector: string, text: string) => void} */
  function say(selector, text) {
    for (const element of all(selector)) if (element.textContent !== text) element.textContent = text;
  }

  /** The sheet as it will be, once the waiting taps have arrived. @param {Course} sheet */
  function foresee(sheet) {
    const lines = [...sheet.lines];
    let ended = sheet.endedEarly;
    for (const { what, text } of waiting()) {
      if (what === "end") ended = true;
      else if (what !== "undo") lines.push({ text, isDeal: !what.startsWith("penalty") });
      else if (ended) ended = false;
      else lines.pop();
    }
    const deals = lines.filter((line) => line.isDeal).length;
    return { lines, ended, deals, over: ended || deals >= (sheet.deals ?? Infinity) };
  }

  function draw() {
    const [sheet, taps] = [course(), waiting()];
    const { lines, ended, deals, over } = sheet ? foresee(sheet) : { lines: [], ended: false, deals: 0, over: true };
    const delayed = taps.length > 0 && Date.now() - taps[0].at >= DELAYED_MS;
    /** @type {Record<string, boolean>} */
    const facts = {
      waiting: taps.length > 0,
      free: !document.getElementById("question"),
      delayed,
      current: !delayed,
      open: !over,
      full: over && !ended,
      ended,
      delivered: over && !taps.length,
      undelivered: over && delayed,
      undoable: lines.length > 0 && !ended,
      endable: lines.length > 0 && !over,
    };
    for (const part of all("[data-when]")) part.hidden = !facts[part.dataset.when ?? ""];
    const items = taps.map(({ text }) => Object.assign(document.createElement("li"), { textContent: text }));
    all("#waiting ol")[0].replaceChildren(...items.reverse());
    say("#waiting-count", String(taps.length));
    say("[data-first-waiting]", taps[0]?.text ?? "");
    if (!sheet) return;
    const dealer = deals % sheet.names.length;
    const plays = (/** @type {string | undefined} */ seat) => sheet.lineups[dealer].includes(Number(seat));
    say("#dealer", sheet.names[dealer]);
    say("#deal-number", all("#deal-number")[0]?.textContent?.replace(/\d+/, String(deals + 1)) ?? "");
    for (const seat of inputs("[name=who]")) seat.parentElement?.classList.toggle("sits-out", !plays(seat.value));
    for (const key of all("[data-with]")) key.hidden = !plays(key.dataset.with);
    sheetRondo.draw(sheet.lineups[dealer], dealer, sheet.names);
    const warning = all("#mending")[0]?.textContent ?? "";
    for (const undo of all("#undo")) {
      undo.dataset.confirm = `${undo.dataset.text}: ${lines.at(-1)?.text}? ${warning}`.trim();
    }
  }

  /** @param {string} html */
  function show(html) {
    const fresh = new DOMParser().parseFromString(html, "text/html").getElementById("keeper");
    if (!fresh) throw new Error("That answer is not from the site.");
    // The keeper may be halfway through the next deal's three taps.
    const chosen = inputs(":checked").map(({ name, value }) => `[name=${name}][value="${value}"]`);
    const gist = (/** @type {HTMLElement} */ part) =>
      [part.dataset.stamp, part.dataset.outcome, part.querySelector("#problem p")?.textContent].join();
    if (fresh.dataset.outcome && gist(fresh) === gist(keeper()) && isShown) return fresh;
    keeper().replaceWith(fresh);
    for (const radio of chosen.flatMap(inputs)) radio.checked = true;
    return fresh;
  }

  /** @param {Tap} [tap] */
  async function send(tap) {
    const stopper = new AbortController();
    const timer = setTimeout(() => stopper.abort(), ANSWER_MS);
    const options = { headers: { "X-Requested-With": "fetch" }, signal: stopper.signal };
    try {
      const fields = tap && {
        csrfmiddlewaretoken: inputs("[name=csrfmiddlewaretoken]")[0].value,
        page: sheetStore.read().phone ?? "",
        id: tap.id,
        what: tap.what,
        who: tap.who,
        size: String(tap.size),
        version: String(tap.version),
        confirmed: tap.confirmed ? "yes" : "",
      };
      const answer = await (fields
        ? fetch(form.action, { ...options, method: "POST", body: new URLSearchParams(fields) })
        : fetch(`${form.action}?stamp=${needsToken ? "" : keeper().dataset.stamp}`, options));
      return { status: answer.status, html: await answer.text() };
    } finally {
      clearTimeout(timer);
    }
  }

  /** @param {string} [answered] The id of a tap that has just been written. */
  function settle(answered) {
    const sheet = course();
    sheetStore.change((kept) => {
      kept.taps = kept.taps.filter(({ id }) => id !== answered && !sheet?.lastTaps.includes(id));
      if (sheet && !keeper().dataset.outcome) Object.assign(kept, { html: keeper().outerHTML, version: sheet.version });
    });
  }

  let isBusy = false;
  // The question on the page is about the first waiting tap.
  let isShown = false;
  // A login in another tab has changed the form's token.
  let needsToken = false;

  /** Sends the first waiting tap, or else asks for news. Tells whether there is more to do at once. */
  async function exchange() {
    const tap = needsToken ? undefined : waiting()[0];
    if (tap) sheetStore.change(({ taps }) => Object.assign(taps[0], { tried: true }));
    const { status, html } = await send(tap);
    if (status === 403) needsToken = true;
    /** @type {HTMLElement} */ (document.getElementById("sheet-gone")).hidden = status !== 404;
    // The keeper may have chosen while this answer was on its way.
    const isMoot = tap && (waiting()[0]?.id !== tap.id || waiting()[0].version !== tap.version);
    if (status !== 200 || isMoot) return (status === 204 || Boolean(isMoot)) && waiting().length > 0;
    const { outcome } = show(html).dataset;
    needsToken = false;
    isShown = Boolean(outcome);
    // From now on only the keeper's own word writes it.
    if (outcome === "asked") sheetStore.change(({ taps }) => Object.assign(taps[0], { version: ASK }));
    settle(outcome ? undefined : tap?.id);
    return !outcome && waiting().length > 0;
  }

  async function sync() {
    if (isBusy) return;
    isBusy = true;
    try {
      while (await exchange()) draw();
    } catch {
      // No signal. The next tick tries again.
    } finally {
      isBusy = false;
      draw();
    }
  }

  let last = { at: 0, text: "" };
  let movedAt = -Infinity;

  // A tap folds the keypad up, and the second of a double tap would land on whatever took its place.
  addEventListener(
    "click",
    (event) => {
      if (event.timeStamp - movedAt >= DOUBLE_TAP_MS) return;
      event.preventDefault();
      event.stopPropagation();
    },
    true,
  );

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const [key, sheet] = [/** @type {HTMLButtonElement | null} */ (event.submitter), course()];
    if (!key || !sheet) return;
    movedAt = performance.now();
    const what = key.value;
    const who = /^(passed|undo|end|penalty \d)$/.test(what) ? "" : (inputs("[name=who]:checked")[0]?.value ?? "");
    const names = [who, key.dataset.with].filter(Boolean).map((seat) => sheet.names[Number(seat)]);
    const undone = key.id === "undo" ? `: ${foresee(sheet).lines.at(-1)?.text}` : "";
    const text = `${names.length ? `${names.join(", ")}: ` : ""}${key.dataset.text}${undone}`;
    const since = text === last.text && what !== "undo" ? Date.now() - last.at : Infinity;
    if (since < ECHO_MS && !confirm(`${text}. ${form.dataset.again}`)) return;
    last = { at: Date.now(), text };
    sheetStore.change(({ taps }) => {
      const before = taps.at(-1);
      const version = before ? before.version + 1 : sheet.version;
      if (what === "undo" && before && !before.tried && before.what !== "undo") taps.pop();
      else taps.push({ id: newId(), what, who, text, version, size: sheet.names.length, at: Date.now() });
    });
    for (const radio of inputs(":checked")) radio.checked = false;
    draw();
    setTimeout(draw, DELAYED_MS + 10);
    sync();
  });

  // Not "change", which a tap on the answer that was offered does not fire.
  form.addEventListener("click", ({ target }) => {
    sheetRondo.noteAnswer(target);
    if (target instanceof HTMLInputElement) draw();
  });

  form.addEventListener("click", ({ target }) => {
    const choice = /** @type {Element} */ (target).closest("#write-tap, #drop-tap");
    if (!choice) return;
    movedAt = performance.now();
    sheetStore.change(({ taps }) => {
      if (choice.id === "drop-tap") {
        taps.shift();
        // The next may be on the sheet already too.
        if (taps.length) taps[0].version = ASK;
      } else {
        for (const [ahead, tap] of taps.entries()) tap.version = (course()?.version ?? 0) + ahead;
        if (taps.length) taps[0].confirmed = true;
      }
    });
    isShown = false;
    choice.closest("#question, #problem")?.remove();
    Object.assign(keeper().dataset, { outcome: "", stamp: "" });
    draw();
    sync();
  });

  const kept = sheetStore.read();
  // The page may be the copy that was kept when it was first opened.
  if (kept.html && (kept.version ?? 0) > (course()?.version ?? Infinity)) show(kept.html);
  sheetStore.change((own) => Object.assign(own, { phone: own.phone ?? newId() }));
  settle();
  draw();
  sync();
  setInterval(() => (document.hidden && !waiting().length) || sync(), TICK_MS);
  addEventListener("online", sync);
  addEventListener("storage", draw);
  document.addEventListener("visibilitychange", sync);
  addEventListener("beforeunload", (event) => !sheetStore.isStored() && waiting().length && event.preventDefault());
  sheetStore.keepPage(form.dataset.worker ?? "").catch(() => {});
})();

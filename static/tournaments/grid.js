// A round's totals by keyboard. Each table is saved by itself, while the typing goes on at the next.
(() => {
  const TICK_MS = 3000;
  const ANSWER_MS = 10_000;
  const NO_SHOW = /^[xх]$/i;
  const NUMBER = /^(?:\+|([-‐‑‒−–—]))? ?(\d{1,4})$/;
  const grid = /** @type {HTMLElement} */ (document.getElementById("grid"));
  const chooser = /** @type {HTMLInputElement} */ (document.getElementById("go-to-table"));
  const texts = /** @type {Record<string, string>} */ (grid.dataset);

  /** @typedef {HTMLFormElement} Card */

  const cards = () => [...grid.querySelectorAll("form")];
  /** @type {(card: ParentNode, selector: string) => HTMLInputElement[]} */
  const inputs = (card, selector) => /** @type {HTMLInputElement[]} */ ([...card.querySelectorAll(selector)]);
  /** @param {Card} card */
  const holdsTyping = (card) => !["open", "saved"].includes(card.dataset.state ?? "");
  /** @param {ParentNode} card */
  const typed = (card) => inputs(card, "td input").map((input) => input.value);
  /** @param {ParentNode} card */
  const stamps = (card) => inputs(card, "[name=seats], [name=seen]").map((input) => input.value);

  /** A login in another tab changes it. @param {Card} card */
  const token = (card) => inputs(card, "[name=csrfmiddlewaretoken]")[0];
  /** @param {Card} card */
  const gist = (card) => [stamps(card), typed(card), card.textContent].join();

  /** @type {(card: Card, state: string, text: string) => void} */
  function tell(card, state, text) {
    card.dataset.state = state;
    /** @type {HTMLOutputElement} */ (card.querySelector("output")).textContent = text;
  }

  /** @param {string} text */
  function points(text) {
    const found = NUMBER.exec(text.trim());
    return found ? Number(found[2]) * (found[1] ? -1 : 1) : NO_SHOW.test(text.trim()) ? 0 : NaN;
  }

  /** Shows the sum so far, and tells whether the table is ready to be saved. @param {Card} card */
  function check(card) {
    const fields = inputs(card, ".points");
    const numbers = fields.map((field) => points(field.value));
    const sum = numbers.reduce((total, number) => total + (number || 0), 0);
    const isWhole = !numbers.some(Number.isNaN);
    fields.forEach((field, seat) => {
      field.setAttribute("aria-invalid", String(Number.isNaN(numbers[seat]) && !/^[-+−]?$/.test(field.value)));
    });
    card.classList.toggle("is-wrong", isWhole && sum !== 0);
    const figure = sum > 0 ? `+${sum}` : String(sum).replace("-", "−");
    tell(card, "edited", `${texts.sum}: ${figure}${isWhole && !sum ? `. ${texts.unsaved}` : ""}`);
    return isWhole && !sum;
  }

  /** @param {HTMLInputElement | undefined} input */
  function focus(input) {
    input?.focus();
    input?.select();
  }

  /** @param {Card | undefined} card */
  const enter = (card) => card && focus(inputs(card, ".points").find((one) => !NO_SHOW.test(one.value)));

  /** To the next table that has no result and is not being kept on a phone. @param {Card} [from] */
  function goOn(from) {
    const all = cards();
    const at = from ? all.indexOf(from) + 1 : 0;
    const open = [...all.slice(at), ...all.slice(0, at)].filter((one) => one.dataset.state === "open");
    const next = open.find((one) => !("onPhone" in one.dataset));
    if (next) enter(next);
    else if (open.length) focus(chooser);
    else document.getElementById("to-desk")?.focus();
  }

  /** @type {(card: Card, fresh: Element) => void} */
  function replace(card, fresh) {
    const active = card.contains(document.activeElement) && document.activeElement?.getAttribute("name");
    card.replaceWith(fresh);
    if (active) focus(inputs(fresh, `input[name=${active}]`)[0]);
  }

  /** @type {(url: string, body?: FormData) => Promise<Document | null>} */
  async function ask(url, body) {
    const stopper = new AbortController();
    const timer = setTimeout(() => stopper.abort(), ANSWER_MS);
    try {
      const headers = { "X-Requested-With": "fetch" };
      const method = body ? "POST" : "GET";
      const answer = await fetch(url, { method, body, headers, signal: stopper.signal, redirect: "manual" });
      return answer.status === 200 ? new DOMParser().parseFromString(await answer.text(), "text/html") : null;
    } catch {
      return null;
    } finally {
      clearTimeout(timer);
    }
  }

  /** Cards whose answer has yet to come. */
  const underWay = new Set();
  let saves = 0;

  /** @type {(card: Card, useSheet?: boolean) => Promise<void>} */
  async function save(card, useSheet = false) {
    if (underWay.has(card)) return tell(card, "unsent", texts.saving);
    const [body, sent] = [new FormData(card), typed(card).join()];
    if (useSheet) body.set("use_sheet", "yes");
    if (card.dataset.state !== "unsent") tell(card, "sending", texts.saving);
    underWay.add(card);
    const fresh = /** @type {HTMLElement | null} */ ((await ask(card.action, body))?.querySelector(".grid-card"));
    underWay.delete(card);
    saves += 1;
    const isAsSent = typed(card).join() === sent;
    if (!fresh) {
      texts.stamp = "";
      if (useSheet) tell(card, "saved", texts.unsaved);
      else if (isAsSent) tell(card, "unsent", texts.unsent);
    } else if (isAsSent || stamps(fresh)[0] !== stamps(card)[0]) {
      replace(card, fresh);
      if (fresh.dataset.state !== "saved") fresh.scrollIntoView({ block: "nearest" });
    } else if (fresh.dataset.state === "saved") {
      // The typist has come back to it meanwhile, and now corrects their own result.
      inputs(card, "[name=seen]")[0].value = stamps(fresh)[1];
    }
  }

  /** Takes in the others' results, but never under the typist's hands. */
  async function refresh() {
    const before = saves;
    const latest = (await ask(`${texts.url}?stamp=${texts.stamp}`))?.getElementById("grid");
    if (!latest || before !== saves) return;
    texts.stamp = latest.dataset.stamp ?? "";
    for (const fresh of latest.querySelectorAll("form")) {
      const card = cards().find((one) => one.id === fresh.id);
      if (!card) grid.append(fresh);
      else if (holdsTyping(card) || gist(card) === gist(fresh)) token(card).value = token(fresh).value;
      else if (!card.contains(document.activeElement)) card.replaceWith(fresh);
      // They may be about to type from the paper, so the page must still know what they saw.
      else texts.stamp = "";
    }
  }

  grid.addEventListener("input", ({ target }) =>
    check(/** @type {Card} */ (/** @type {HTMLInputElement} */ (target).form)),
  );

  grid.addEventListener("keydown", (event) => {
    const input = event.target;
    if (!(input instanceof HTMLInputElement && input.form)) return;
    const card = input.form;
    const rows = [...card.querySelectorAll("tbody tr")];
    const at = rows.findIndex((row) => row.contains(input));
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.key === "Escape") focus(chooser);
    else if (step) {
      const column = inputs(grid, input.matches(".zoles") ? ".zoles" : ".points");
      focus(column[column.indexOf(input) + step]);
    } else if (event.key === "Enter") {
      const next = inputs(card, ".points").find((one, seat) => seat > at && !NO_SHOW.test(one.value));
      if (next) focus(next);
      else if (!holdsTyping(card)) goOn(card);
      // Replacing a helper's result takes its own button, and never a habitual Enter.
      else if (card.querySelector("[data-overwrites]")) goOn(card);
      else if (!check(card)) enter(card);
      else {
        save(card);
        goOn(card);
      }
    } else return;
    event.preventDefault();
  });

  grid.addEventListener("submit", (event) => {
    event.preventDefault();
    save(/** @type {Card} */ (event.target), event.submitter?.getAttribute("name") === "use_sheet");
  });

  grid.addEventListener("click", (event) => {
    const card = /** @type {Element} */ (event.target).closest("[data-discard]")?.closest("form");
    if (!card) return;
    event.preventDefault();
    /** @type {HTMLElement} */ (document.activeElement).blur();
    card.dataset.state = "open";
    texts.stamp = "";
    refresh();
  });

  chooser.addEventListener("keydown", (event) => {
    const card = event.key === "Enter" && cards().find((one) => one.id === `table-${chooser.value.trim()}`);
    if (!card) return;
    // Or the same key would send the form that is about to get the focus.
    event.preventDefault();
    chooser.value = "";
    enter(card);
  });

  addEventListener("beforeunload", (event) => {
    if (cards().some((card) => holdsTyping(card) && typed(card).some(Boolean))) event.preventDefault();
  });

  let isRefreshing = false;
  setInterval(async () => {
    for (const card of cards()) if (card.dataset.state === "unsent" && !underWay.has(card)) save(card);
    if (isRefreshing) return;
    isRefreshing = true;
    await refresh();
    isRefreshing = false;
  }, TICK_MS);

  // After the browser has scrolled to the fragment, which takes the focus away.
  addEventListener("load", () => {
    const asked = cards().find((card) => `#${card.id}` === location.hash);
    if (grid.contains(document.activeElement)) return;
    if (asked) enter(asked);
    else if (cards().some((card) => card.dataset.state === "open")) goOn();
  });
})();

// A lesson on the table: tells the style sheet what the screen waits for, and answers a tap on a
// card that cannot be played.
(() => {
  const NUDGE_MS = 900;
  /** @param {string} selector */
  const $ = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));

  function update() {
    const [game, { waitsFor, url }] = [$(".game"), $("#status").dataset];
    game.dataset.waitsFor = waitsFor;
    game.dataset.tone = $("#coach").dataset.lesson;
    game.toggleAttribute("data-figure", !$("#figure").hidden);
    history.replaceState(null, "", url);
    // Another language comes back to the same screen.
    $(".languages [name=next]").setAttribute("value", url ?? "");
  }

  function nudge() {
    const onward = $("#lesson-onward");
    onward.classList.add("nudged");
    setTimeout(() => onward.classList.remove("nudged"), NUDGE_MS);
  }

  // Before the table's own answer, a toast, which would cover the lesson's words and soon be gone.
  document.addEventListener(
    "click",
    (event) => {
      if (!(event.target instanceof Element && event.target.matches("#hand li"))) return;
      const { waitsFor, moment } = $("#status").dataset;
      if (waitsFor === "choice" && moment !== "playing") return;
      event.stopPropagation();
      const card = event.target.querySelector("button:disabled")?.getAttribute("data-card");
      if (waitsFor !== "choice") nudge();
      else if (card) document.dispatchEvent(new CustomEvent("table:move", { detail: `play ${card}` }));
    },
    { capture: true },
  );

  // Words that have not changed are not read out, or brought in, again.
  document.addEventListener("socket:swap", (event) => {
    const { target, detail: fresh } = event;
    if (target instanceof Element && target.id === "coach" && target.isEqualNode(fresh)) event.preventDefault();
  });

  document.addEventListener("socket:after", update);
  update();
})();

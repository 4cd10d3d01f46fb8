// Cards on their way to the trick, and the pause on a finished one. Fires "table:card" for each.
(() => {
  const FLIGHT_MS = 220;
  const $ = (selector) => document.querySelector(selector);
  const stillness = matchMedia("(prefers-reduced-motion: reduce)");
  const orderOf = (card) => card.parentElement.dataset.order;
  const fieldCards = () => [...document.querySelectorAll(".slot [data-card]")].sort((a, b) => orderOf(a) - orderOf(b));

  let seq, flown;
  let finishedTrick = "";
  let onField = new Set();

  function fly(card, from) {
    if (stillness.matches) return;
    const to = card.getBoundingClientRect();
    const x = from.left + from.width / 2 - to.left - to.width / 2;
    const y = from.top + from.height / 2 - to.top - to.height / 2;
    card.animate({ translate: [`${x}px ${y}px`, "0 0"] }, { duration: FLIGHT_MS, easing: "ease-out" });
  }

  // Your card goes to the field at once. The server's answer replaces it, or a refusal removes it.
  document.addEventListener("table:played", ({ detail: button }) => {
    const early = button.querySelector(".card").cloneNode(true);
    early.classList.add("early");
    if ($("#trick-winner[data-winner]")) $(".trick-area").classList.add("cleared");
    $("#slot-bottom").append(early);
    fly(early, button.getBoundingClientRect());
    flown = button.dataset.card;
  });

  function takeBack() {
    $(".early")?.remove();
    $(".trick-area").classList.remove("cleared");
    flown = null;
  }

  function update() {
    const moved = seq !== undefined && seq !== tableClicks.seq();
    seq = tableClicks.seq();
    const cards = fieldCards();
    const trick = $("#trick-winner[data-winner]") ? cards.map((card) => card.dataset.card).join() : "";
    if (moved) {
      for (const card of cards.filter((card) => !onField.has(card.dataset.card))) {
        const place = card.parentElement.id.replace("slot-", "");
        if (card.dataset.card !== flown) fly(card, $(`#player-${place}`).getBoundingClientRect());
        document.dispatchEvent(new CustomEvent("table:card", { detail: { place, card, endsTrick: !!trick && card === cards.at(-1) } }));
      }
      takeBack();
      if (trick && trick !== finishedTrick && !document.hidden) siteSocket.holdFrames(tableStage.readingMs());
    }
    finishedTrick = trick;
    onField = new Set([...cards, ...document.querySelectorAll("#dealers-lead [data-card]")].map((card) => card.dataset.card));
  }

  document.addEventListener("socket:refused", takeBack);
  document.addEventListener("socket:after", update);
  update();
})();

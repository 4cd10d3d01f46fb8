// Time at the table: the countdown, the pause on a finished trick, and cards on their way.
(() => {
  const FLIGHT_MS = 220;
  const HURRY_SECONDS = 5;
  const FORCED_PAUSE_MS = [900, 2400];
  const $ = (selector) => document.querySelector(selector);
  const game = $(".game");
  const countdown = $(".countdown");
  const stillness = matchMedia("(prefers-reduced-motion: reduce)");

  let turnClock, deadline, forcedTimer, flown;
  let finishedTrick = "";

  function tick() {
    const whole = Number(turnClock.dataset.clock);
    const left = Math.max(0, deadline - performance.now());
    const seconds = Math.ceil(left / 1000);
    countdown.toggleAttribute("hidden", !whole);
    if (countdown.textContent !== String(seconds)) countdown.textContent = seconds;
    // Set on anything that holds cards, it would restyle their every shape five times a second.
    countdown.style.setProperty("--time-left", whole ? Math.min(1, left / whole) : 0);
    countdown.classList.toggle("hurry", whole > 0 && seconds <= HURRY_SECONDS);
  }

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

  document.addEventListener("socket:refused", takeBack);

  // The pause varies, as a move made at once would tell the others that there was no choice.
  function playIfForced() {
    clearTimeout(forcedTimer);
    const [shortest, longest] = FORCED_PAUSE_MS;
    forcedTimer = setTimeout(() => {
      const choices = document.querySelectorAll("#hand [data-move^=play]");
      const wanted = document.documentElement.dataset.autoplay === "on" && !$("#come-back, #concede-dialog[open]");
      if (wanted && choices.length === 1) choices[0].click();
    }, shortest + Math.random() * (longest - shortest));
  }

  let onField = new Set();
  const orderOf = (card) => card.parentElement.dataset.order;
  const fieldCards = () => [...document.querySelectorAll(".slot [data-card]")].sort((a, b) => orderOf(a) - orderOf(b));

  function update(arrivedAt) {
    if (turnClock === $("#turn-clock")) return;
    const moved = turnClock && turnClock.dataset.seq !== $("#turn-clock").dataset.seq;
    turnClock = $("#turn-clock");
    deadline = arrivedAt + Number(turnClock.dataset.left);
    tick();
    const cards = fieldCards();
    const trick = $("#trick-winner[data-winner]") ? cards.map((card) => card.dataset.card).join() : "";
    if (moved) {
      for (const card of cards.filter((card) => !onField.has(card.dataset.card))) {
        const place = card.parentElement.id.replace("slot-", "");
        if (card.dataset.card !== flown) fly(card, $(`#player-${place}`).getBoundingClientRect());
        document.dispatchEvent(new CustomEvent("table:card", { detail: { place, card, endsTrick: card === cards[2] } }));
      }
      takeBack();
      if (trick && trick !== finishedTrick && !document.hidden) siteSocket.holdFrames(Number(game.dataset.trickMs));
    }
    finishedTrick = trick;
    onField = new Set(cards.map((card) => card.dataset.card));
    playIfForced();
  }

  document.addEventListener("socket:after", ({ detail }) => update(detail.arrivedAt));
  update(performance.now());
  setInterval(tick, 200);
})();

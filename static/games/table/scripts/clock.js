// The countdown. It fires "table:hurry" in each of the last seconds of your own turn.
(() => {
  const SOON_SECONDS = 10;
  const HURRY_SECONDS = 5;
  const $ = (selector) => document.querySelector(selector);
  const countdown = $(".countdown");
  let turnClock, deadline;

  function tick() {
    const whole = Number(turnClock.dataset.clock);
    const left = Math.max(0, deadline - performance.now());
    const seconds = Math.ceil(left / 1000);
    const isMine = Boolean($("#status").dataset.mine);
    const hurries = whole > 0 && seconds <= HURRY_SECONDS;
    countdown.toggleAttribute("hidden", !whole);
    // Set on anything that holds cards, it would restyle their every shape five times a second.
    countdown.style.setProperty("--time-left", whole ? Math.min(1, left / whole) : 0);
    countdown.classList.toggle("mine", isMine);
    countdown.classList.toggle("soon", seconds <= SOON_SECONDS);
    countdown.classList.toggle("hurry", hurries);
    if (countdown.textContent === String(seconds)) return;
    countdown.textContent = seconds;
    if (isMine && hurries && seconds) document.dispatchEvent(new Event("table:hurry"));
  }

  function update(arrivedAt) {
    if (turnClock === $("#turn-clock")) return;
    turnClock = $("#turn-clock");
    deadline = arrivedAt + Number(turnClock.dataset.left);
    tick();
  }

  document.addEventListener("socket:after", ({ detail }) => update(detail.arrivedAt));
  update(performance.now());
  setInterval(tick, 200);
})();

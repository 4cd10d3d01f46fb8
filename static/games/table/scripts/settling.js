// No control comes up under a finger that was on its way to another. The layout sees to that in a
// deal. A small screen has too few places for the waiting room and the notices as well, so there
// the newcomer stays out of sight for a moment. Fires "table:settled" when it shows.
(() => {
  const SETTLING_MS = 650;
  // The panel rises into its place by this much.
  const RISE_PX = 8;
  const REARRANGING = "#panel-actions, #waiting-room, #summary, #company, #stand-in, #coach";
  const controls = () => [...document.querySelectorAll(".game :is(button:enabled, a)")].filter((one) => one.offsetWidth);
  const nameOf = (control) => (control.dataset.intent === "ready" ? "ready" : (control.closest("#hand") ?? control).id);
  const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top - RISE_PX < b.bottom && b.top < a.bottom;
  // Where controls have lately been.
  let places = [];
  let timer;

  document.addEventListener("socket:before", ({ detail: frame }) => {
    if (!frame.querySelector(REARRANGING)) return;
    for (const control of controls().filter((one) => getComputedStyle(one).visibility === "visible")) {
      places.push({ name: nameOf(control), box: control.getBoundingClientRect() });
    }
  });

  function intrudes(control) {
    const box = control.getBoundingClientRect();
    const met = places.filter((place) => overlap(box, place.box));
    const hasStayed = met.some((place) => place.name === nameOf(control) && Math.abs(place.box.top - box.top) < 1);
    return !hasStayed && met.some((place) => place.name !== nameOf(control));
  }

  function update() {
    if (!places.length) return;
    const now = performance.now();
    places = places.filter((place) => (place.until ??= now + SETTLING_MS) > now);
    const waiting = controls().filter(intrudes);
    const settled = [...document.querySelectorAll(".settling")].filter((control) => !waiting.includes(control));
    for (const control of waiting) control.classList.add("settling");
    for (const control of settled) control.classList.remove("settling");
    if (settled.length) document.dispatchEvent(new Event("table:settled"));
    clearTimeout(timer);
    if (places.length) timer = setTimeout(update, places[0].until - now);
  }

  addEventListener("resize", () => {
    for (const place of places) place.until = 0;
    update();
  });
  document.addEventListener("socket:after", update);
  document.addEventListener("table:panel", update);
})();

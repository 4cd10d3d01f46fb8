// Nobody stands at a projector, so its slides turn by themselves. A click or a key turns them too.
(() => {
  const SLIDE_MS = 12_000;
  // A long name is narrowed, down to this, before it is cut.
  const SMALLEST = 0.62;
  let turns = 0;
  let timer = 0;

  /** @param {HTMLElement} slide */
  function fitNames(slide) {
    for (const name of /** @type {NodeListOf<HTMLElement>} */ (slide.querySelectorAll("th span"))) {
      name.style.fontSize = "";
      const room = name.clientWidth / name.scrollWidth;
      if (room < 1) name.style.fontSize = `${Math.max(SMALLEST, room * 0.98)}em`;
    }
  }

  function show() {
    const podium = document.querySelector("#podium:not([hidden])");
    const slides = [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".slide"))];
    const all = podium ? [podium, ...slides] : slides;
    const current = all[((turns % all.length) + all.length) % all.length];
    podium?.classList.toggle("is-waiting", current !== podium);
    for (const slide of slides) {
      slide.hidden = slide !== current;
      if (!slide.hidden) fitNames(slide);
    }
  }

  /** @param {number} step */
  function turn(step) {
    turns += step;
    show();
    clearTimeout(timer);
    timer = window.setTimeout(() => turn(1), SLIDE_MS);
  }

  document.querySelector(".screen-body")?.addEventListener("click", () => turn(1));
  document.addEventListener("keydown", ({ key }) => {
    if (["ArrowRight", "PageDown", " "].includes(key)) turn(1);
    if (["ArrowLeft", "PageUp"].includes(key)) turn(-1);
  });
  for (const name of ["htmx:oobAfterSwap", "htmx:afterSettle"]) document.addEventListener(name, show);
  addEventListener("resize", show);
  turn(0);
})();

// Steps through a finished deal. At step N, N cards have been played.
(() => {
  const all = (selector, root = document) => [...root.querySelectorAll(selector)];
  const last = Number(document.getElementById("stepper").dataset.steps);
  let step = 0;
  let worths = [];

  function go(to) {
    const target = { first: 0, back: step - 1, on: step + 1, last }[to] ?? Number(to);
    step = Math.max(0, Math.min(last, target || 0));
    history.replaceState(null, "", step ? `#${step}` : location.pathname + location.search);
    draw();
  }

  function draw() {
    for (const item of all(".open-hand li")) {
      const playedAt = Number(item.dataset.step ?? Infinity);
      item.classList.toggle("played", playedAt < step);
      item.classList.toggle("next", playedAt === step);
      const [points, wins] = worths[step]?.[item.dataset.code] ?? [];
      const label = item.querySelector(".worth");
      label.textContent = wins === undefined ? "" : (points ?? (wins ? "✓" : "✗"));
      label.classList.toggle("wins", Boolean(wins));
    }
    document.getElementById("before-play").hidden = step > 0;
    all(".laid-trick").forEach((trick, index) => {
      trick.hidden = index !== Math.ceil(step / 3) - 1;
      trick.classList.toggle("whole", step % 3 === 0);
      for (const figure of all("figure", trick)) figure.hidden = Number(figure.dataset.step) >= step;
    });
    for (const dot of all("[data-at]")) dot.classList.toggle("here", Number(dot.dataset.at) === step);
    if (last) document.getElementById("step").textContent = step;
  }

  document.addEventListener("click", ({ target }) => {
    const { go: to, at } = target.closest("[data-go], [data-at]")?.dataset ?? {};
    if (to ?? at) go(to ?? at);
    if (target.matches("[data-retry]")) htmx.trigger(target.closest(".slot"), "retry");
    if (target.closest(".turns button, .moments button")) document.getElementById("stepper").scrollIntoView({ block: "nearest" });
  });

  document.addEventListener("keydown", (event) => {
    const to = { ArrowLeft: "back", ArrowRight: "on", Home: "first", End: "last" }[event.key];
    if (!to || event.altKey || event.metaKey || event.target.closest("input, select")) return;
    event.preventDefault();
    go(to);
  });

  // A refusal comes with an explanation, which htmx would drop for its status.
  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    if ([429, 503].includes(detail.xhr.status)) Object.assign(detail, { shouldSwap: true, isError: false });
  });

  // Or a restart would leave the panel saying for ever that it is being worked out.
  for (const failure of ["htmx:sendError", "htmx:responseError"]) {
    document.addEventListener(failure, ({ target }) => {
      target.closest(".slot")?.replaceChildren(document.getElementById("not-loaded").content.cloneNode(true));
    });
  }

  document.addEventListener("htmx:afterSwap", () => {
    worths = JSON.parse(document.getElementById("worths")?.textContent ?? "[]");
    draw();
  });

  go(location.hash.slice(1));
})();

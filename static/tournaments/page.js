// Countdowns, presets, copying and printing, and marking the viewer's own rows.
(() => {
  const { now, nick } = document.currentScript.dataset;
  // The server's clock decides, and a phone's may be minutes off.
  const skew = (Number(now) + 0.5) * 1000 - Date.now();
  const all = (selector) => document.querySelectorAll(selector);
  const two = (number) => String(number).padStart(2, "0");

  function timeLeft({ until, days, over }) {
    const seconds = Math.max(0, Math.ceil((until * 1000 - Date.now() - skew) / 1000));
    const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
    if (!seconds && over) return over;
    if (hours >= 48) return `${Math.floor(hours / 24)} ${days} ${hours % 24}:${two(minutes)}`;
    return `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(seconds % 60)}`;
  }

  function tick() {
    for (const clock of all("[data-until]")) {
      const text = timeLeft(clock.dataset);
      if (clock.textContent !== text) clock.textContent = text;
    }
  }

  function showChosenPreset() {
    for (const preset of all("[data-preset]")) {
      const chosen = presetFields(preset).every(([field, value]) => field.value === value);
      preset.setAttribute("aria-pressed", chosen);
    }
  }

  const presetFields = ({ form, dataset }) =>
    ["rounds", "deals", "minutes"].map((name) => [form.elements[name], dataset[name]]);

  // A list that is replaced would jump to its top under the reader.
  const scrolled = new Map();
  document.addEventListener("scroll", ({ target }) => target.id && scrolled.set(target.id, target.scrollTop), true);

  function refresh() {
    tick();
    for (const row of nick ? all(`tr[data-player="${CSS.escape(nick)}"]`) : []) row.classList.add("own");
    for (const list of all(".scrolls[id]")) list.scrollTop = scrolled.get(list.id) ?? 0;
  }

  document.addEventListener("click", async (event) => {
    const button = event.target.closest("button");
    if (!button) return;
    const { dataset } = button;
    if (dataset.confirm && !confirm(dataset.confirm)) event.preventDefault();
    if ("print" in dataset) print();
    if ("preset" in dataset) {
      for (const [field, value] of presetFields(button)) field.value = value;
      showChosenPreset();
    }
    if (dataset.copyFrom) {
      const source = document.getElementById(dataset.copyFrom);
      source.select();
      // There is no clipboard over plain HTTP, as on a club's own network.
      await (navigator.clipboard?.writeText(source.value) ?? document.execCommand("copy"));
      button.textContent = dataset.copied;
    }
  });

  document.addEventListener("htmx:afterRequest", ({ detail }) => {
    const notice = document.getElementById("not-sent");
    if (notice && detail.requestConfig.verb === "post") notice.hidden = Boolean(detail.successful);
  });
  document.addEventListener("visibilitychange", () => document.hidden || htmx.trigger(document.body, "wake"));
  // Nobody stands at a projector to scroll, so a long page turns by itself.
  function turnThePage() {
    const isAtEnd = scrollY + innerHeight >= document.documentElement.scrollHeight - 1;
    scrollTo(0, isAtEnd ? 0 : scrollY + innerHeight / 2);
  }
  if (document.body.classList.contains("projected")) setInterval(turnThePage, 10_000);

  document.addEventListener("input", showChosenPreset);
  for (const name of ["socket:after", "htmx:afterSettle"]) document.addEventListener(name, refresh);
  setInterval(tick, 250);
  showChosenPreset();
  refresh();
})();

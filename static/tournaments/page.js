// Keeps a page that updates itself readable: the viewer's own rows, and the scrolling.
(() => {
  const { nick } = document.currentScript.dataset;
  const all = (selector) => document.querySelectorAll(selector);

  // A list that is replaced would jump to its top under the reader.
  const scrolled = new Map();
  document.addEventListener("scroll", ({ target }) => target.id && scrolled.set(target.id, target.scrollTop), true);

  function refresh() {
    for (const row of nick ? all(`tr[data-player="${CSS.escape(nick)}"]`) : []) row.classList.add("own");
    for (const list of all(".scrolls[id]")) list.scrollTop = scrolled.get(list.id) ?? 0;
  }

  document.addEventListener("visibilitychange", () => document.hidden || htmx.trigger(document.body, "wake"));

  for (const name of ["socket:after", "htmx:afterSettle"]) document.addEventListener(name, refresh);
  refresh();
})();

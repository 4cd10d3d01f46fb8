// Keeps a page that updates itself readable: the viewer's own rows, the scrolling, and a lost tap.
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

  for (const name of ["socket:after", "htmx:afterSettle"]) document.addEventListener(name, refresh);
  refresh();
})();

// Remembered choices, mirrored as data attributes on <html>: the theme, and every checkbox
// with data-preference="NAME".
(() => {
  const PREFIX = "zole.";
  const BOX = "[data-preference]";
  const root = document.documentElement;
  const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
  const chosen = new Map();

  // Storage may be blocked; a choice then lasts until the page is left.
  function load() {
    try {
      for (const [key, value] of Object.entries(localStorage)) {
        if (key.startsWith(PREFIX)) chosen.set(key.slice(PREFIX.length), value);
      }
    } catch {}
    apply();
  }

  function choose(name, value) {
    chosen.set(name, value);
    try {
      localStorage.setItem(PREFIX + name, value);
    } catch {}
    apply();
  }

  function apply() {
    for (const [name, value] of chosen) root.setAttribute(`data-${name}`, value);
    const theme = chosen.get("theme") ?? "";
    root.dataset.theme = theme || (systemIsDark.matches ? "dark" : "light");
    for (const radio of document.getElementsByName("theme")) radio.checked = radio.value === theme;
    for (const box of document.querySelectorAll(BOX)) {
      const name = box.dataset.preference;
      box.checked = chosen.has(name) ? chosen.get(name) === "on" : box.defaultChecked;
      root.setAttribute(`data-${name}`, box.checked ? "on" : "off");
    }
    for (const button of document.querySelectorAll("[data-theme-switch]")) {
      button.setAttribute("aria-pressed", root.dataset.theme === "dark");
    }
  }

  document.addEventListener("change", ({ target }) => {
    if (target.matches("[type=radio][name=theme]")) choose("theme", target.value);
    if (!target.matches(BOX)) return;
    choose(target.dataset.preference, target.checked ? "on" : "off");
  });
  document.addEventListener("click", ({ target }) => {
    if (!target.closest("[data-theme-switch]")) return;
    choose("theme", root.dataset.theme === "dark" ? "light" : "dark");
  });
  document.addEventListener("DOMContentLoaded", apply);
  systemIsDark.addEventListener("change", apply);
  addEventListener("storage", load);
  load();
})();

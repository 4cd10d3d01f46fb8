// A long list of names: finding one, and ticking many.
(() => {
  /** @param {string} text */
  const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

  const finder = /** @type {HTMLInputElement | null} */ (document.getElementById("find-name"));
  const rows = [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-name]"))];
  const boxes = [.../** @type {NodeListOf<HTMLInputElement>} */ (document.querySelectorAll(".ticks input"))];
  const texts = rows.map((row) => plain(row.textContent ?? ""));

  function count() {
    const shown = document.getElementById("ticked");
    if (shown) shown.textContent = String(boxes.filter((box) => box.checked).length);
  }

  finder?.addEventListener("input", () => {
    const words = plain(finder.value).split(/\s+/);
    rows.forEach((row, at) => {
      row.hidden = !words.every((word) => texts[at].includes(word));
    });
  });
  // A phone's "search" key would send the whole form.
  finder?.addEventListener("keydown", (event) => event.key === "Enter" && event.preventDefault());

  for (const button of document.querySelectorAll("[data-tick-all]")) {
    button.addEventListener("click", () => {
      const inView = boxes.filter((box) => !box.disabled && !box.closest("[hidden]"));
      for (const box of inView) box.checked = button.getAttribute("data-tick-all") === "yes";
      count();
    });
  }
  document.addEventListener("change", count);
  addEventListener("pageshow", count);
})();

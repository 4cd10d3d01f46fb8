// Shows the reader's own time beside Riga's, where the two differ. See the template library `times`.
(() => {
  /** @param {number} number */
  const padded = (number) => String(number).padStart(2, "0");

  /** @param {HTMLTimeElement} time */
  function show(time) {
    const { format, label, offset } = time.dataset;
    const at = new Date(time.dateTime);
    delete time.dataset.format;
    if (-at.getTimezoneOffset() * 60 === Number(offset)) return;
    /** @type {Record<string, number>} */
    const parts = { d: at.getDate(), m: at.getMonth() + 1, Y: at.getFullYear(), H: at.getHours(), i: at.getMinutes() };
    /** @param {string} pattern */
    const own = (pattern) => pattern.replace(/[dmYHi]/g, (letter) => padded(parts[letter]));
    // A date is repeated only where it is another.
    const isSameDay = time.dateTime.slice(8, 10) === padded(parts.d);
    const inRiga = isSameDay ? time.dateTime.slice(11, 16) : time.textContent;
    const aside = document.createElement("small");
    aside.className = "other-time";
    aside.textContent = `(${label} ${format ? inRiga : own(isSameDay ? "H:i" : "d.m. H:i")})`;
    time.replaceChildren(own(format ?? ""), " ", aside);
  }

  function showAll() {
    for (const time of document.querySelectorAll("time[data-format]")) {
      if (time instanceof HTMLTimeElement) show(time);
    }
  }

  showAll();
  document.addEventListener("htmx:afterSwap", showAll);
  document.addEventListener("socket:after", showAll);
  for (const field of document.querySelectorAll("input[data-time-zone]")) {
    field.setAttribute("value", Intl.DateTimeFormat().resolvedOptions().timeZone);
  }
})();

// Shows the reader's own time beside Riga's, where the two differ. See the template library `times`.
(() => {
  /** @param {number} number */
  const padded = (number) => String(number).padStart(2, "0");

  /** @param {HTMLTimeElement} time */
  function show(time) {
    const { format = "", offset, beside, label } = time.dataset;
    const at = new Date(time.dateTime);
    delete time.dataset.format;
    if (-at.getTimezoneOffset() * 60 === Number(offset)) return;
    /** @type {Record<string, number>} */
    const parts = { d: at.getDate(), m: at.getMonth() + 1, Y: at.getFullYear(), H: at.getHours(), i: at.getMinutes() };
    /** @param {string} pattern */
    const own = (pattern) => pattern.replace(/[dmYHi]/g, (letter) => padded(parts[letter]));
    time.textContent = own(format);
    if (!beside) return;
    const [, month, day, hour, minute] = time.dateTime.split(/[-T:]/);
    // A date is given only where the two differ in it.
    const isSameDay = day === padded(parts.d);
    const inRiga = `${isSameDay ? "" : `${day}.${month}. `}${hour}:${minute}`;
    const aside = document.createElement("small");
    aside.className = "other-time";
    aside.textContent = `(${label} ${beside === "riga" ? inRiga : own(isSameDay ? "H:i" : "d.m. H:i")})`;
    time.append(" ", aside);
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

// Counts down in every element with `data-until`, on a tournament's pages and at its tables.
(() => {
  // The server's clock decides, and a phone's may be minutes off.
  const skew = (Number(document.currentScript.dataset.now) + 0.5) * 1000 - Date.now();
  const two = (number) => String(number).padStart(2, "0");

  function timeLeft({ until, days, over }) {
    const seconds = Math.max(0, Math.ceil((until * 1000 - Date.now() - skew) / 1000));
    const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
    if (!seconds && over) return over;
    if (hours >= 48) return `${Math.floor(hours / 24)} ${days} ${hours % 24}:${two(minutes)}`;
    return `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(seconds % 60)}`;
  }

  function tick() {
    for (const clock of document.querySelectorAll("[data-until]")) {
      const text = timeLeft(clock.dataset);
      if (clock.textContent !== text) clock.textContent = text;
    }
  }

  for (const name of ["socket:after", "htmx:afterSettle"]) document.addEventListener(name, tick);
  setInterval(tick, 250);
  tick();
})();

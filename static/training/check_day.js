// Deals a past day's cards again from its revealed seed, and compares.
(() => {
  async function finding() {
    if (!crypto.subtle) return "unable";
    const { date, seed, commitment, decks } = JSON.parse(document.getElementById("day-proof")?.textContent ?? "");
    for (const [draw, deck] of Object.entries(decks)) {
      if ((await fairShuffle.deck(seed, [date, draw, ""])).join(" ") !== deck) return "broken";
    }
    return (await fairShuffle.commitment(seed)) === commitment ? "sound" : "broken";
  }

  document.addEventListener("click", async ({ target }) => {
    if (!(target instanceof Element && target.matches("#day-check button"))) return;
    document.querySelector(`#day-check [data-finding="${await finding()}"]`)?.removeAttribute("hidden");
  });
})();

// This browser's share in the shuffle. It is drawn only after the server has shown its commitment.
// Both are remembered, so that the deal's review can check that they were honoured.
window.shuffleShares = (() => {
  const KEY = "zole-shuffles";
  const KEPT = 1000;
  const VALUE_BYTES = 16;
  let notes = {};

  // Storage may be blocked; the notes then last until the page is left.
  function recall(subject) {
    try {
      if (!notes[subject]) notes = { ...notes, ...JSON.parse(localStorage.getItem(KEY)) };
    } catch {}
    return notes[subject];
  }

  function note(subject, value) {
    if (recall(subject)) return notes[subject];
    notes = Object.fromEntries([...Object.entries(notes).slice(-KEPT), [subject, value]]);
    try {
      localStorage.setItem(KEY, JSON.stringify(notes));
    } catch {}
    return value;
  }

  function valueFor(commitment) {
    const bytes = crypto.getRandomValues(new Uint8Array(VALUE_BYTES));
    return note(commitment, Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join(""));
  }

  // When new cards arrive, the commitment on show until then was the promise for them.
  let shown = null;
  document.addEventListener("socket:down", () => (shown = null));
  document.addEventListener("socket:after", () => {
    const now = document.getElementById("commitment");
    const hand = [...document.querySelectorAll('#hand[data-phase="bidding"] [data-card]')];
    if (shown && hand.length && shown.dataset.deal !== now.dataset.deal) {
      note(`${now.dataset.deal} ${hand.map((card) => card.dataset.card).join(" ")}`, shown.textContent);
    }
    shown = now;
  });

  return { recall, valueFor, promisedFor: (dealId, hand) => recall(`${dealId} ${hand}`) };
})();

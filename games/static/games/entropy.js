// This browser's share in the shuffle. It is drawn only after the server has shown its commitment,
// and is remembered with it, so that the deal's review can check that both were honoured.
window.shuffleShares = (() => {
  const KEY = "zole-shuffles";
  const KEPT = 500;
  const VALUE_BYTES = 16;
  let shares = {};

  // Storage may be blocked; the shares then last until the page is left.
  function recall(commitment) {
    try {
      shares = { ...shares, ...JSON.parse(localStorage.getItem(KEY)) };
    } catch {}
    return shares[commitment];
  }

  function valueFor(commitment) {
    if (shares[commitment] ?? recall(commitment)) return shares[commitment];
    const bytes = crypto.getRandomValues(new Uint8Array(VALUE_BYTES));
    shares[commitment] = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
    try {
      localStorage.setItem(KEY, JSON.stringify(Object.fromEntries(Object.entries(shares).slice(-KEPT))));
    } catch {}
    return shares[commitment];
  }

  return { recall, valueFor };
})();

// Deals the cards again from the revealed seed, as docs/shuffle.md describes, and compares.
(async () => {
  const data = document.getElementById("proof-data");
  if (!data) return;
  const { hands, talon, plays, shuffle } = JSON.parse(data.textContent);
  const report = (finding) => (document.querySelector(`[data-finding="${finding}"]`).hidden = false);
  if (!crypto.subtle) return report("unable");

  const sha256 = async (text) => [...new Uint8Array(await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text)))];
  const hex = (bytes) => bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("");
  const asSet = (cards) => [...cards].sort().join();

  const pending = [];
  let block = 0;
  async function below(choices) {
    for (;;) {
      if (!pending.length) pending.push(...(await sha256([shuffle.seed, ...shuffle.values, block++].join(":"))));
      const byte = pending.shift();
      if (byte < 256 - (256 % choices)) return byte % choices;
    }
  }

  // The starting order is fixed here, or a server could pick it after seeing the browsers' values.
  const cards = "QC QS QH QD JC JS JH JD AD TD KD 9D 8D 7D AC TC KC 9C AS TS KS 9S AH TH KH 9H".split(" ");
  for (let last = cards.length - 1; last > 0; last--) {
    const other = await below(last + 1);
    [cards[last], cards[other]] = [cards[other], cards[last]];
  }

  const committed = hex(await sha256(shuffle.seed)) === shuffle.commitment;
  // A dealer who sits out has an empty hand.
  const dealt = [...hands.filter(Boolean), talon].every((held, n) => asSet(held.split(" ")) === asSet(cards.slice(8 * n, 8 * n + 8)));
  // In a rondo the dealer leads the talon's cards, so their order counts too.
  const inOrder = plays?.split(" ").length !== cards.length || talon === cards.slice(-2).join(" ");
  // A server that showed one commitment and dealt from another would pass both of those.
  const dealId = document.getElementById("proof").dataset.deal;
  const promised = hands.map((hand) => shuffleShares.promisedFor(dealId, hand)).find(Boolean);
  if (!committed || !dealt || !inOrder || (promised ?? shuffle.commitment) !== shuffle.commitment) return report("broken");
  report("sound");
  const mine = shuffleShares.recall(shuffle.commitment);
  report(!mine ? "unseen" : shuffle.values.includes(mine) ? "mine" : "left-out");
})();

// Deals the cards again from the revealed seed, as docs/shuffle.md describes, and compares.
(async () => {
  const data = document.getElementById("proof-data");
  if (!data) return;
  const { hands, talon, plays, shuffle } = JSON.parse(data.textContent);
  const report = (finding) => (document.querySelector(`[data-finding="${finding}"]`).hidden = false);
  if (!crypto.subtle) return report("unable");

  const asSet = (cards) => [...cards].sort().join();

  const cards = await fairShuffle.deck(shuffle.seed, shuffle.values);
  const committed = (await fairShuffle.commitment(shuffle.seed)) === shuffle.commitment;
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

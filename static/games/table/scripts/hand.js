// Lays the hand out, and updates it in place: drawing all its cards anew at every turn makes a
// slow phone stutter.
(() => {
  const FULL_HAND = 8;

  function spread(cards, property) {
    cards.forEach((card, index) => card.style.setProperty(property, index - (cards.length - 1) / 2));
  }

  // A tall phone has two rows. Once play has begun, a card stays in its own.
  function layOut() {
    const hand = document.getElementById("hand");
    const cards = [...hand.children];
    if (cards.length >= FULL_HAND || !hand.querySelector(".upper, .lower")) {
      cards.forEach((card, index) => (card.className = index < Math.max(cards.length, FULL_HAND) / 2 ? "upper" : "lower"));
    }
    hand.style.setProperty("--count", cards.length);
    spread(cards, "--place");
    for (const row of ["upper", "lower"]) spread(cards.filter((card) => card.className === row), "--row-place");
  }

  function copyAttributes(from, to) {
    for (const name of to.getAttributeNames()) if (!from.hasAttribute(name)) to.removeAttribute(name);
    for (const { name, value } of from.attributes) to.setAttribute(name, value);
  }

  document.addEventListener("socket:swap", (event) => {
    const [hand, next] = [event.target, event.detail];
    if (hand.id !== "hand") return;
    const wanted = new Map([...next.querySelectorAll("button")].map((card) => [card.id, card]));
    // A new deal or the talon changes more than the cards' attributes.
    const isSameDeal = [...wanted].every(([id, card]) => document.getElementById(id)?.innerHTML === card.innerHTML);
    if (!isSameDeal) return;

    event.preventDefault();
    copyAttributes(next, hand);
    for (const card of hand.querySelectorAll("button")) {
      if (wanted.get(card.id)?.disabled) card.blur();
      if (wanted.has(card.id)) copyAttributes(wanted.get(card.id), card);
      else card.parentElement.remove();
    }
  });

  document.addEventListener("socket:after", layOut);
  layOut();
})();

// Updates the hand in place. Drawing all its cards anew at every turn makes a slow phone stutter.
(() => {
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
})();

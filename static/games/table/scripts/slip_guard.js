// The one rule against slips: whatever costs points or a seat ignores a tap that was meant for what
// stood in its place a moment ago. A tap anywhere else counts at once, and so does a key.
(() => {
  const MOMENT_MS = 650;
  // How far from the first a second tap of the same finger may land.
  const FINGER_PX = 20;
  const COSTLY = [
    "[data-move]:not([data-move^=bury]), [data-ahead], #bury, #confirm-bid",
    "[data-intent]:not([data-intent=ready], [data-intent=back])",
    "[form=post], form button:not([type=button]), a:not([target], [data-share])",
  ].join();
  // Taking a choice back costs nothing, and is always in a hurry.
  const TAKES_BACK = ".game [aria-pressed=true]";
  const ANSWERS_A_TAP = "button:enabled, a, dialog, .menu-backdrop";

  /**
   * @typedef {{ x: number, y: number }} Point
   * @typedef {{ control: Element, meaning: string, box: DOMRect }} Place
   * @typedef {(tap: Point, meaning: string) => boolean} IsSlip
   */

  /** @type {{ until: number, isSlip: IsSlip }[]} */
  let memories = [];
  /** @type {Place[]} */
  let beforeFrame = [];
  /** @type {Element | null} */
  let playedByHand = null;
  let pressedAt = 0;

  /** @param {Element} control */
  function meaningOf(control) {
    const buries = control.matches("[data-move^=bury]");
    return [control.id || control.textContent, control.getAttribute("data-intent"), buries].join();
  }

  /** The controls on show, the topmost first. @returns {Place[]} */
  function survey() {
    const layer = document.querySelector("dialog[open]") ?? document.body;
    return [...layer.querySelectorAll("button, a")]
      .map((control) => ({ control, meaning: meaningOf(control), box: control.getBoundingClientRect() }))
      .filter(({ control, box }) => box.width && getComputedStyle(control).visibility === "visible")
      .reverse();
  }

  /** @param {Place[]} places @param {Point} point */
  function placeAt(places, { x, y }) {
    return places.find(({ box }) => box.left <= x && x <= box.right && box.top <= y && y <= box.bottom);
  }

  /** @param {IsSlip} isSlip */
  function remember(isSlip) {
    const now = performance.now();
    memories = [...memories.filter(({ until }) => until > now - MOMENT_MS), { until: now + MOMENT_MS, isSlip }];
  }

  /** What a tap has done is done, so another in its place is meant for the same. @param {MouseEvent} first */
  function rememberTap(first) {
    const places = survey();
    const tapped = first.target instanceof Element && first.target.closest("button, a");
    remember(
      (tap) => Math.hypot(tap.x - first.x, tap.y - first.y) < FINGER_PX || placeAt(places, tap)?.control === tapped,
    );
  }

  /** The places of the controls that a frame has taken away, moved or given another meaning. */
  function rememberFrame() {
    const [before, after] = [beforeFrame, survey()];
    beforeFrame = [];
    /** @param {Place} place */
    const isCard = ({ control }) => control.hasAttribute("data-card");
    /** @param {Place} place */
    const successor = ({ meaning }) => after.find((now) => now.meaning === meaning);
    const gone = before.filter((place) => !successor(place));
    // The cards close up after one that has left. Only whoever sent it off expects that.
    const isExpected = gone.some(
      ({ control }) => control === playedByHand || control.matches(".sent[data-move^=bury]"),
    );
    const handSlides = !isExpected && gone.some(isCard);
    const changed = before.filter((place) => {
      const box = successor(place)?.box;
      return (
        !box || (isCard(place) ? handSlides : Math.hypot(box.x - place.box.x, box.y - place.box.y) > FINGER_PX / 2)
      );
    });
    if (!changed.length) return;
    remember((tap, meaning) => {
      const place = placeAt(before, tap);
      return place !== undefined && changed.includes(place) && place.meaning !== meaning;
    });
  }

  addEventListener(
    "pointerdown",
    () => {
      pressedAt = performance.now();
    },
    { capture: true },
  );

  addEventListener(
    "click",
    (event) => {
      if (!(event.target instanceof Element)) return;
      const costly = event.target.closest(COSTLY);
      const isTap = event.detail > 0;
      if (isTap && costly && !costly.matches(TAKES_BACK)) {
        const meaning = meaningOf(costly);
        if (memories.some(({ until, isSlip }) => pressedAt < until && isSlip(event, meaning))) {
          event.preventDefault();
          event.stopPropagation();
          return;
        }
      }
      playedByHand = event.target.closest("[data-move^=play]:not([aria-pressed=true])");
      if (isTap && event.target.closest(ANSWERS_A_TAP)) rememberTap(event);
    },
    { capture: true },
  );

  // Several frames may be shown in one go, and the player has seen only what came before them all.
  document.addEventListener("socket:before", () => {
    if (!beforeFrame.length) beforeFrame = survey();
  });
  // Once the other scripts have closed what the frame made obsolete.
  document.addEventListener("socket:after", () => queueMicrotask(rememberFrame));
})();

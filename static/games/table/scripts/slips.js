// Keeps a tap from doing what the player did not mean.
(() => {
  const DOUBLE_TAP_MS = 350;
  const DOUBLE_TAP_PX = 30;
  let isTouch = false;
  let played = null;

  document.addEventListener("pointerdown", ({ pointerType }) => (isTouch = pointerType === "touch"), { capture: true });

  // Safari counts no taps, and the second of two would land on the card that slides under the finger.
  addEventListener("click", (event) => {
    if (!isTouch || !event.detail || !event.target.closest("#hand")) return;
    const { timeStamp: at, clientX: x, clientY: y } = event;
    if (played && at - played.at < DOUBLE_TAP_MS && Math.hypot(x - played.x, y - played.y) < DOUBLE_TAP_PX) event.stopPropagation();
    else if (event.target.closest("[data-move^=play]")) played = { at, x, y };
  }, { capture: true });

  // Once the bidding is over, "Leave anyway" is an offence, and must be read anew.
  document.addEventListener("socket:swap", ({ target, detail: fresh }) => {
    const meaning = (warning) => warning.querySelector("#quit")?.dataset.intent;
    if (target.id === "quit-warning" && meaning(target) !== meaning(fresh)) target.closest("dialog").close();
  });
})();

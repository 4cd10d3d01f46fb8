// Moves that the page makes for you: a card or "Garām" chosen before your turn, and, if you have
// asked for that, your only legal card.
(() => {
  // A move made at once would tell the others that it took no thought. Computers cannot be told.
  const PAUSE_MS = [900, 2400];
  const SOLO_PAUSE_MS = 150;
  const $ = (selector) => document.querySelector(selector);
  const dealId = () => $("#commitment")?.dataset.deal ?? "";
  const held = () => document.querySelectorAll("#hand [data-card]").length;
  let chosen = null;
  let timer, timedSeq;

  // It lapses if a stand-in has played meanwhile.
  const chosenButton = () => (chosen?.deal === dealId() && chosen.held === held() ? document.getElementById(chosen.id) : null);

  function pause() {
    const reading = $("[data-winner]") ? tableStage.readingMs() : 0;
    const [shortest, longest] = PAUSE_MS;
    return tableStage.isSolo() ? reading + SOLO_PAUSE_MS : shortest + Math.random() * (longest - shortest);
  }

  function play() {
    if ($("#concede-dialog[open]")) timer = setTimeout(play, pause());
    if ($("#come-back, #concede-dialog[open]")) return;
    const legal = document.querySelectorAll("#hand [data-move^=play]");
    const isForced = document.documentElement.dataset.autoplay === "on" && legal.length === 1;
    const button = chosenButton() ?? (isForced && legal[0]);
    if (button?.dataset?.move) tableClicks.move(button);
  }

  function show() {
    const button = chosenButton();
    if (button?.disabled) siteSocket.toast($("#hand").dataset.whyNot);
    if (!button || button.disabled) chosen = null;
    for (const choice of document.querySelectorAll("[data-ahead], #bid-pass, #hand [data-move^=play]")) {
      const isChosen = choice.id === chosen?.id;
      if (isChosen || "ahead" in choice.dataset) choice.setAttribute("aria-pressed", isChosen);
      else choice.removeAttribute("aria-pressed");
    }
  }

  // It goes first, so that a tap on the chosen move takes it back even when the turn has come.
  document.addEventListener("click", (event) => {
    const button = event.target.closest("[data-ahead], [data-move]");
    if (!button) return;
    const takesBack = button.id === chosen?.id;
    chosen = "ahead" in button.dataset && !takesBack ? { id: button.id, deal: dealId(), held: held() } : null;
    if (takesBack) event.stopPropagation();
    show();
  }, { capture: true });

  function update() {
    show();
    if (timedSeq === tableClicks.seq()) return;
    timedSeq = tableClicks.seq();
    clearTimeout(timer);
    timer = setTimeout(play, pause());
  }

  document.addEventListener("socket:after", update);
  update();
})();

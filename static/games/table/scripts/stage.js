// Tells the style sheets what the regions say, as attributes on the elements around them.
// Fires "table:panel" when a result or a summary comes on show.
window.tableStage = (() => {
  // Of the time for reading a trick: a deal that was cut short has no trick to read, but the panel
  // must not come up under a finger that was on its way to a card.
  const PAUSE_WITHOUT_TRICK = 0.6;
  const $ = (selector) => document.querySelector(selector);
  const [room, game, trick] = [$(".room"), $(".game"), $(".trick-area")];
  let panelTimer = null;

  const isSolo = () => "solo" in $("#session").dataset;
  const isQuick = () => isSolo() && document.documentElement.dataset.quick === "on";
  const readingMs = () => Math.min(game.dataset.trickMs, isQuick() ? game.dataset.quickTrickMs : Infinity);

  function set(element, name, value) {
    if (!value) delete element.dataset[name];
    else if (element.dataset[name] !== String(value)) element.dataset[name] = value;
  }

  function panelKind() {
    if ($(".result")) return $(".summary") ? "both" : "result";
    return $(".summary") ? "summary" : $(".waiting-room") && "waiting";
  }

  function showPanel() {
    clearTimeout(panelTimer);
    panelTimer = null;
    const before = game.dataset.panel;
    set(game, "panel", panelKind());
    if (game.dataset.panel && !before) document.dispatchEvent(new Event("table:panel"));
  }

  function update({ type }) {
    const { turn, mine, moment } = $("#status").dataset;
    const taker = $("#trick-winner").dataset.winner;
    for (const seat of document.querySelectorAll(".seat")) {
      const { place } = seat.dataset;
      seat.classList.toggle("on-turn", place === turn);
      seat.classList.toggle("mine", Boolean(mine) && place === turn);
      $(`#slot-${place}`).classList.toggle("takes", place === taker);
    }
    set(trick, "taker", taker);
    set(trick, "dealer", $(".tag.dealer")?.closest(".seat").dataset.place);
    set(game, "asks", mine && moment !== "playing");
    set(game, "coached", Boolean($("#coach").dataset.lesson) && !$(".coach").hidden);
    set(game, "quick", isQuick());
    set(room, "solo", isSolo());

    const result = $(".result");
    const dealJustEnded = type === "socket:after" && result && !game.dataset.panel;
    if (!dealJustEnded || result.dataset.contract === "passed") showPanel();
    else panelTimer ??= setTimeout(showPanel, readingMs() * ("afterTrick" in result.dataset ? 1 : PAUSE_WITHOUT_TRICK));
  }

  document.addEventListener("socket:after", update);
  update({});
  return { isSolo, isQuick, readingMs };
})();

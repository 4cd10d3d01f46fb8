// Turns clicks at the table into messages, and answers them on the page before the server does.
window.tableClicks = (() => {
  const $ = (selector) => document.querySelector(selector);
  const seq = () => Number($("#turn-clock").dataset.seq);
  // Elsewhere, requests.js sends the moves.
  const atTable = Boolean($("#commitment"));
  const confirmation = $(".confirm");
  // The turn in which a move was sent and not yet answered. A second click in it is ignored.
  let pendingSeq = null;
  let greeted = null;
  // The last click that went into an open socket, until the table answers.
  let unanswered = null;
  // The zole or mazā zole that waits for its second tap.
  let considered = null;
  let askedForQuick = null;

  function send(fields) {
    siteSocket.holdFrames(0);
    if (!atTable) return document.dispatchEvent(new CustomEvent("table:move", { detail: fields.move }));
    const entropy = shuffleShares.valueFor($("#commitment").textContent);
    const message = { type: "click", seq: seq(), entropy, ...fields };
    unanswered = siteSocket.isOpen() ? message : null;
    siteSocket.send(message);
  }

  function move(button) {
    const text = button.dataset.move;
    if (text !== "concede") {
      if (pendingSeq === seq()) return;
      pendingSeq = seq();
      button.classList.add("sent");
      if (text.startsWith("play")) document.dispatchEvent(new CustomEvent("table:played", { detail: button }));
    }
    send({ intent: "move", move: text });
  }

  function consider(bid) {
    considered?.setAttribute("aria-expanded", false);
    considered = bid;
    confirmation.hidden = !bid;
    if (!bid) return;
    bid.setAttribute("aria-expanded", true);
    $("#confirm-bid").textContent = bid.dataset.confirm;
    $("#stakes").textContent = bid.dataset.stakes;
    $("#confirm-bid").focus({ preventScroll: true });
  }

  function undoPending() {
    pendingSeq = unanswered = null;
    for (const button of document.querySelectorAll(".sent")) button.classList.remove("sent");
  }

  // Once for each change, so that two devices which disagree do not argue.
  function askForPace() {
    const wanted = tableStage.isQuick();
    if (!atTable || !tableStage.isSolo() || wanted === (askedForQuick ?? "quick" in $("#session").dataset)) return;
    askedForQuick = wanted;
    siteSocket.send({ type: "click", seq: seq(), intent: wanted ? "quick" : "calm", automatic: true });
  }

  document.addEventListener("click", ({ target }) => {
    const button = target.closest("[data-move]:not([data-move^=bury]), [data-intent], #confirm-bid");
    if (button?.id === "confirm-bid") move(considered);
    consider(button?.dataset.stakes && button !== considered ? button : null);

    if (button?.dataset.intent) {
      // On a slow line a second tap comes before the first one's answer, and would be refused.
      if (["ready", "back"].includes(unanswered?.intent) && unanswered.intent === button.dataset.intent && !unanswered.automatic) return;
      send({ intent: button.dataset.intent, level: button.dataset.level, seat: Number(button.dataset.seat ?? 0) });
    } else if (button?.dataset.move) {
      if (!button.dataset.stakes) move(button);
    } else if (target.matches("#hand li")) {
      siteSocket.toast($("#hand").dataset.whyNot);
    } else if (target.closest("#hint")) {
      if ($("#advice").hidden) $("#hint").setAttribute("aria-busy", true);
      siteSocket.send({ type: "hint" });
    }
  });

  document.addEventListener("keydown", ({ key }) => {
    if (key !== "Escape" || !considered) return;
    considered.focus();
    consider(null);
  });
  document.addEventListener("change", askForPace);
  document.addEventListener("socket:refused", undoPending);
  // A socket that died silently swallowed it. Its `seq` makes sending it twice harmless.
  document.addEventListener("socket:up", () => unanswered && siteSocket.send(unanswered));

  document.addEventListener("socket:after", () => {
    if (considered && !considered.isConnected) consider(null);
    for (const advised of $("#advice").dataset.advised.split(",").filter(Boolean)) {
      $(`[data-move="${advised}"]`)?.classList.add("advised");
      $("#hint").removeAttribute("aria-busy");
    }
    if (unanswered?.intent !== "move" || unanswered.seq !== seq()) unanswered = null;
    askForPace();
    // Someone who may have looked away answers the call themselves.
    const mayGreet = atTable && (!$("[data-call]") || tableCompany.isPresent());
    if ($("[data-greets]") && mayGreet && greeted !== $("#panel-actions")) send({ intent: "ready", automatic: true });
    greeted = $("#panel-actions");
  });

  return { move, seq };
})();

// Turns clicks at the table into messages, and answers them on the page before the server does.
(() => {
  const $ = (selector) => document.querySelector(selector);
  const seq = () => Number($("#turn-clock").dataset.seq);
  // The turn in which a move was sent and not yet answered. A second click in it is ignored.
  let pendingSeq = null;
  let greeted = null;
  // The last click that went into an open socket, until the table answers.
  let unanswered = null;

  function send(fields) {
    const entropy = shuffleShares.valueFor($("#commitment").textContent);
    siteSocket.holdFrames(0);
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

  // The first click picks a card and the second buries it, so a double click buries exactly one.
  function pickOrBury(button, clickCount) {
    if (clickCount > 2 || pendingSeq === seq()) return;
    if (button.ariaPressed === "true") return move(button);
    $("#hand [aria-pressed]")?.removeAttribute("aria-pressed");
    button.ariaPressed = "true";
    $("#bury")?.removeAttribute("disabled");
  }

  function undoPending() {
    pendingSeq = unanswered = null;
    for (const button of document.querySelectorAll(".sent")) button.classList.remove("sent");
  }

  async function copyLink(link) {
    try {
      await navigator.clipboard.writeText(link.href);
      siteSocket.toast(link.dataset.copied);
    } catch {
      // Browsers have no clipboard outside HTTPS.
      prompt(link.textContent, link.href);
    }
  }

  document.addEventListener("click", (event) => {
    const { target, detail: clickCount } = event;
    const button = target.closest("[data-move], [data-intent]");
    if (button?.dataset.move?.startsWith("bury")) {
      pickOrBury(button, clickCount);
    } else if (button) {
      // The second half of a double click may land on whatever the first one brought.
      if (clickCount > 1) return;
      if (button.dataset.move) move(button);
      else send({ intent: button.dataset.intent, level: button.dataset.level });
    } else if (target.closest("#bury")) {
      const picked = $("#hand [aria-pressed]");
      if (picked) move(picked);
    } else if (target.closest("#hand li") && clickCount <= 1) {
      siteSocket.toast($("#hand").dataset.whyNot);
    } else if (target.closest("#hint")) {
      $("#hint").ariaBusy = $("#advice").hidden || null;
      siteSocket.send({ type: "hint" });
    } else if (target.closest("#dismiss-coach")) {
      $(".coach").hidden = true;
    } else if (target.closest("#copy-link")) {
      event.preventDefault();
      copyLink(target.closest("#copy-link"));
    } else if (target.closest("[data-toggle-sidebar]")) {
      const shown = $(".room").classList.toggle("with-sidebar");
      $(".room").classList.remove("unread");
      $(shown ? ".chat-scroll" : "#open-chat").focus();
      $(".chat-scroll").scrollTop = $(".chat-scroll").scrollHeight;
    } else if (!target.closest("a")) {
      target.closest("dialog[data-click-closes]")?.close();
    }
  });

  for (const dialog of document.querySelectorAll("dialog")) {
    dialog.addEventListener("close", () => dialog.open || dialog.querySelector("[data-loaded]")?.replaceChildren());
  }

  document.addEventListener("chat:said", () => $(".room:not(.with-sidebar)")?.classList.add("unread"));
  document.addEventListener("socket:refused", undoPending);
  // A socket that died silently swallowed it. Its `seq` makes sending it twice harmless.
  document.addEventListener("socket:up", () => unanswered && siteSocket.send(unanswered));

  document.addEventListener("socket:after", () => {
    $("dialog[open]:has([data-obsolete])")?.close();
    for (const advised of $("#advice").dataset.advised.split(",").filter(Boolean)) {
      $(`[data-move="${advised}"]`)?.classList.add("advised");
      $("#hint").ariaBusy = null;
    }
    if (unanswered?.intent !== "move" || unanswered.seq !== seq()) unanswered = null;
    if ($("[data-greets]") && greeted !== $("#panel-actions")) send({ intent: "ready" });
    greeted = $("#panel-actions");
  });
})();

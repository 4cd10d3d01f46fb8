// What the table must tell you: the moderators' decisions, and that the game has become unrated.
(() => {
  const MESSAGE_MS = 10000;
  const KEY = "zole-read-at-table";
  const COACH = `coach ${location.pathname}`;
  const $ = (selector) => document.querySelector(selector);
  let unrated = $("#rated.unrated")?.textContent;
  let wasDown = false;
  let read = [];

  // Storage may be blocked; a notice that was put away then returns with the next page.
  try {
    read = JSON.parse(sessionStorage.getItem(KEY)) ?? [];
  } catch {}

  function hideRead() {
    $(".coach").hidden = read.includes(COACH);
    for (const button of document.querySelectorAll("[data-put-away]")) {
      if (read.includes(button.dataset.putAway)) button.closest(".notice").remove();
    }
  }

  document.addEventListener("click", ({ target }) => {
    const notice = target.closest("#dismiss-coach") ? COACH : target.dataset.putAway;
    if (!notice) return;
    read.push(notice);
    hideRead();
    try {
      sessionStorage.setItem(KEY, JSON.stringify(read));
    } catch {}
  });

  const fetchNotices = () => htmx.trigger("#moderation", "refresh");
  $("#moderation").addEventListener("htmx:afterSwap", () => {
    hideRead();
    // The bell's alert says less, and would cover it.
    if ($("#moderation .notice")) $("#alert").replaceChildren();
  });
  document.addEventListener("socket:swap", ({ target }) => target.id === "account-changed" && fetchNotices());
  document.addEventListener("socket:down", () => (wasDown = true));
  document.addEventListener("socket:up", () => wasDown && fetchNotices());

  document.addEventListener("socket:after", () => {
    const now = $("#rated.unrated")?.textContent;
    // Whoever has just seated computer players knows why.
    if (now && !unrated && !tableStage.isSolo()) siteSocket.toast(now);
    unrated = now;
  });

  const noteUnread = () => $(".notices").toggleAttribute("data-unread", Boolean($(".moderation-notices .notice")));
  new MutationObserver(noteUnread).observe($("#moderation"), { childList: true, subtree: true });

  hideRead();
  noteUnread();
  setTimeout(() => $(".notices .messages")?.remove(), MESSAGE_MS);
})();

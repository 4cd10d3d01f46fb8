// What opens over the felt: the menu, the chat and the dialogs. Also people's lines by their frames.
(() => {
  const BUBBLE_MS = 5000;
  const $ = (selector) => document.querySelector(selector);
  const room = $(".room");
  const DRAWERS = { menu: ["#open-menu", "#menu .tool:enabled"], chat: ["#open-chat", ".chat-scroll"] };
  const isOpen = (name) => room.classList.contains(`with-${name}`);

  function toggle(name, open = !isOpen(name)) {
    if (open === isOpen(name)) return;
    const [opener, inside] = DRAWERS[name];
    room.classList.toggle(`with-${name}`, open);
    $(opener).setAttribute("aria-expanded", open);
    $(open ? inside : opener).focus({ preventScroll: true });
    if (name !== "chat") return;
    room.classList.remove("unread");
    $(".chat-scroll").scrollTop = $(".chat-scroll").scrollHeight;
  }

  // Before the dialog that an item opens, which then gives the focus back to the menu's button.
  document.addEventListener("click", ({ target }) => {
    if (target.closest("#menu .tool, .menu-backdrop")) toggle("menu", false);
  }, { capture: true });

  document.addEventListener("click", ({ target }) => {
    const drawer = target.closest("[data-drawer]")?.dataset.drawer;
    const phrase = target.closest("[data-phrase]")?.dataset.phrase;
    if (drawer) {
      toggle(drawer);
    } else if (phrase) {
      siteSocket.send({ type: "chat", text: phrase });
      toggle("chat", false);
    } else if (!target.closest("a")) {
      target.closest("dialog[data-click-closes]")?.close();
    }
  });

  document.addEventListener("keydown", ({ key }) => {
    if (key === "Escape" && !$("dialog[open]")) for (const name in DRAWERS) toggle(name, false);
  });

  for (const dialog of document.querySelectorAll("dialog")) {
    dialog.addEventListener("close", () => dialog.open || dialog.querySelector("[data-loaded]")?.replaceChildren());
  }

  // A dialog that could not be filled says so. The score sheet's last lines are on the page anyway.
  for (const failure of ["htmx:sendError", "htmx:responseError"]) {
    document.addEventListener(failure, ({ detail: { target } }) => {
      if (!target.matches("[data-loaded]")) return;
      target.replaceChildren($("#not-loaded").content.cloneNode(true));
      if (target.id === "sheet-lines") target.append(Object.assign($("#sheet").cloneNode(true), { id: "whole-sheet" }));
    });
  }

  document.addEventListener("socket:after", () => $("dialog[open] [data-obsolete]")?.closest("dialog").close());

  // Once the bidding is over, "Leave anyway" is an offence, and must be read anew.
  document.addEventListener("socket:swap", ({ target, detail: fresh }) => {
    const meaning = (warning) => warning.querySelector("#quit")?.dataset.intent;
    if (target.id === "quit-warning" && meaning(target) !== meaning(fresh)) target.closest("dialog").close();
  });

  document.addEventListener("chat:said", ({ detail: line }) => {
    const nicks = [...document.querySelectorAll(".seat .nick")];
    const seat = nicks.find((nick) => nick.textContent === line.querySelector("b").textContent)?.closest(".seat");
    if (!isOpen("chat") && !seat?.matches(".bottom")) room.classList.add("unread");
    if (!seat) return;
    // Screen readers get the line from the chat.
    const bubble = Object.assign(document.createElement("p"), { className: "bubble" });
    bubble.setAttribute("aria-hidden", true);
    bubble.append(line.querySelector("bdi").cloneNode(true));
    seat.querySelector(".bubble")?.remove();
    seat.append(bubble);
    setTimeout(() => bubble.remove(), BUBBLE_MS);
  });
})();

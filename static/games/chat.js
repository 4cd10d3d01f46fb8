// The chat of a table or the lobby: sending, scrolling, and giving back a line that did not arrive.
(() => {
  const KEPT_LINES = 200;
  const NEAR_END_PX = 40;
  const input = document.getElementById("chat-text");
  const scroller = document.querySelector(".chat-scroll");
  const log = () => document.getElementById("chat-log");
  const lastSaid = () => [...log().querySelectorAll(".said")].at(-1);

  let unconfirmed = "";
  let wasAtEnd = true;
  let saidBefore;

  input.form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (!input.value.trim()) return;
    // A line written while the socket is down is queued, and so is safe.
    unconfirmed = siteSocket.isOpen() ? input.value : "";
    siteSocket.send({ type: "chat", text: input.value });
    input.value = "";
    scroller.scrollTop = scroller.scrollHeight;
  });

  function giveBack() {
    input.value ||= unconfirmed;
    unconfirmed = "";
  }

  document.addEventListener("socket:down", giveBack);
  document.addEventListener("socket:refused", ({ detail }) => detail === "chat" && giveBack());

  document.addEventListener("socket:before", () => {
    wasAtEnd = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < NEAR_END_PX;
    saidBefore = log().children.length ? (lastSaid() ?? null) : undefined;
  });

  document.addEventListener("socket:after", () => {
    const added = saidBefore === null || saidBefore?.isConnected;
    if (lastSaid() && lastSaid() !== saidBefore) {
      unconfirmed = "";
      if (added) document.dispatchEvent(new CustomEvent("chat:said", { detail: lastSaid() }));
    }
    while (log().children.length > KEPT_LINES) log().firstElementChild.remove();
    if (wasAtEnd) scroller.scrollTop = scroller.scrollHeight;
  });
})();

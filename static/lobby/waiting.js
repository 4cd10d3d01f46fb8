// What waits for a player is read again whenever their bell has news.
document.addEventListener("socket:swap", ({ target, detail }) => {
  const isNews =
    target instanceof Element && target.id === "bell" && target.textContent?.trim() !== detail.textContent?.trim();
  if (isNews) htmx.trigger("#waiting", "bell-changed");
});

// A button with data-share hands its text to the phone's share sheet, or else to the clipboard.
document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-share]");
  if (!button) return;
  const text = button.dataset.share;
  try {
    if (navigator.share) return await navigator.share({ text });
    await navigator.clipboard.writeText(text);
    button.textContent = button.dataset.copied;
  } catch (error) {
    // Without HTTPS a browser has neither.
    if (error.name !== "AbortError") prompt(button.textContent, text);
  }
});

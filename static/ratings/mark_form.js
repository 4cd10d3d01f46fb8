// Shows every sign in the chosen colour, and every colour under the chosen sign.

document.getElementById("mark-form")?.addEventListener("change", ({ target, currentTarget }) => {
  if (!(target instanceof HTMLInputElement && currentTarget instanceof HTMLFormElement)) return;
  if (target.name === "tone") {
    for (const mark of currentTarget.querySelectorAll("[name=sign] + .mark")) {
      mark.setAttribute("data-tone", target.value);
    }
  } else {
    const sign = target.nextElementSibling?.firstElementChild?.getAttribute("href") ?? "";
    for (const use of currentTarget.querySelectorAll("[name=tone] + .mark use")) {
      use.setAttribute("href", sign);
    }
  }
});

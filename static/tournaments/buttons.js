// Buttons that ask first, print, copy a text or fill in a preset.
(() => {
  function showChosenPreset() {
    for (const preset of document.querySelectorAll("[data-preset]")) {
      const chosen = presetFields(preset).every(([field, value]) => field.value === value);
      preset.setAttribute("aria-pressed", chosen);
    }
  }

  const presetFields = ({ form, dataset }) =>
    ["rounds", "deals", "minutes", "rules", "leftover"].filter((name) => name in dataset).map((name) => [form.elements[name], dataset[name]]);

  document.addEventListener("click", async (event) => {
    const button = event.target.closest("button");
    if (!button) return;
    const { dataset } = button;
    if (dataset.confirm && !confirm(dataset.confirm)) event.preventDefault();
    if ("print" in dataset) print();
    if ("preset" in dataset) {
      for (const [field, value] of presetFields(button)) field.value = value;
      showChosenPreset();
    }
    if (dataset.copyFrom) {
      const source = document.getElementById(dataset.copyFrom);
      source.select();
      // There is no clipboard over plain HTTP, as on a club's own network.
      await (navigator.clipboard?.writeText(source.value) ?? document.execCommand("copy"));
      button.textContent = dataset.copied;
    }
  });

  document.addEventListener("input", showChosenPreset);
  showChosenPreset();
})();

// What tells a player who is not looking: quiet sounds and the tab's title.
(() => {
  const $ = (selector) => document.querySelector(selector);
  const title = document.title;
  // Pitch in hertz, start and length in seconds, and loudness.
  const CARD = [[190, 0, 0.07, 0.09]];
  const TURN = [[659, 0.08, 0.18, 0.035], [880, 0.18, 0.3, 0.035]];
  const RESULT = [[523, 0, 0.3, 0.03], [659, 0.1, 0.3, 0.03], [784, 0.2, 0.5, 0.03]];
  let audio;
  let wasMine = Boolean($("#status").dataset.mine);
  let moment = $("#status").dataset.moment;

  // Browsers allow sound only after the person has touched the page.
  for (const gesture of ["pointerup", "keydown"]) {
    document.addEventListener(gesture, () => (audio ??= new AudioContext()).resume());
  }

  function sound(notes) {
    if (audio?.state !== "running" || document.documentElement.dataset.sound === "off") return;
    for (const [frequency, start, length, loudness] of notes) {
      const at = audio.currentTime + start;
      const tone = new OscillatorNode(audio, { frequency, type: "triangle" });
      const volume = new GainNode(audio, { gain: 0 });
      volume.gain.setValueAtTime(loudness, at).exponentialRampToValueAtTime(0.0001, at + length);
      tone.connect(volume).connect(audio.destination);
      tone.start(at);
      tone.stop(at + length);
    }
  }

  document.addEventListener("table:card", () => sound(CARD));

  document.addEventListener("socket:after", () => {
    const status = $("#status").dataset;
    document.title = status.mine ? `● ${status.mine} · Zole` : title;
    if (status.mine && !wasMine) sound(TURN);
    else if (status.moment === "result" && moment !== "result") sound(RESULT);
    wasMine = Boolean(status.mine);
    moment = status.moment;
  });
})();

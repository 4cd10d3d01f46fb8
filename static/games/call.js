// Rings when a region with `data-call` appears: people have come, and the player may not be looking.
(() => {
  const PITCHES = [587, 784, 587, 988];
  const NOTE_SECONDS = 0.16;
  const title = document.title;
  let wasCalled = false;
  let audio;

  function ring() {
    const { sound, vibration } = document.documentElement.dataset;
    if (vibration === "on") navigator.vibrate?.([120, 60, 120]);
    if (sound === "off" || !window.AudioContext) return;
    audio ??= new AudioContext();
    PITCHES.forEach((frequency, index) => {
      const at = audio.currentTime + index * NOTE_SECONDS;
      const tone = new OscillatorNode(audio, { frequency, type: "triangle" });
      const volume = new GainNode(audio, { gain: 0 });
      volume.gain.setValueAtTime(0.08, at).exponentialRampToValueAtTime(0.0001, at + 3 * NOTE_SECONDS);
      tone.connect(volume).connect(audio.destination);
      tone.start(at);
      tone.stop(at + 3 * NOTE_SECONDS);
    });
  }

  // Safari lets a page make sounds only from a context that a touch has started, and stops the
  // context whenever the player leaves the browser.
  const wake = () => window.AudioContext && (audio ??= new AudioContext()).resume();
  for (const gesture of ["pointerup", "keydown"]) document.addEventListener(gesture, wake);
  document.addEventListener("visibilitychange", () => document.hidden || audio?.resume());

  document.addEventListener("socket:after", () => {
    const call = document.querySelector("[data-call]")?.dataset.call;
    if (call) document.title = `● ${call} · Zole`;
    else if (wasCalled) document.title = title;
    if (call && !wasCalled) ring();
    wasCalled = Boolean(call);
  });
})();

// What tells a player who is not looking: sounds, a buzz and the tab's title. It also keeps the
// screen awake during a session.
(() => {
  const $ = (selector) => document.querySelector(selector);
  const preferences = document.documentElement.dataset;
  const title = document.title;
  const BUZZ_MS = 60;
  // Pitch in hertz, start and length in seconds, and loudness.
  const CARD = [[190, 0, 0.07, 0.09]];
  const TURN = [[659, 0.08, 0.18, 0.035], [880, 0.18, 0.3, 0.035]];
  const TICK = [[1175, 0, 0.06, 0.03]];
  const VERDICTS = {
    won: [[523, 0, 0.3, 0.03], [659, 0.1, 0.3, 0.03], [784, 0.2, 0.3, 0.03], [1047, 0.3, 0.6, 0.03]],
    lost: [[330, 0, 0.3, 0.04], [294, 0.18, 0.3, 0.04], [220, 0.36, 0.6, 0.04]],
    even: [[440, 0, 0.35, 0.03]],
  };
  // A browser that allows sound for the click that led here needs no other. The rest wait for one.
  const audio = window.AudioContext && new AudioContext();
  let wasMine = Boolean($("#status").dataset.mine);
  let wakeLock = null;

  for (const gesture of ["pointerup", "keydown"]) document.addEventListener(gesture, () => audio?.resume());
  $(".room").toggleAttribute("data-vibrates", "vibrate" in navigator);

  function sound(notes) {
    if (audio?.state !== "running" || preferences.sound === "off") return;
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

  // The browser drops the lock whenever the tab is hidden, and may refuse it or take it back to
  // save the battery. Safari grants it only just after a tap, so every tap asks anew.
  function keepAwake() {
    const wanted = "playing" in $("#session").dataset && !document.hidden;
    if (wanted) {
      if (wakeLock || !navigator.wakeLock) return;
      const forget = () => {
        if (wakeLock === asked) wakeLock = null;
      };
      const asked = navigator.wakeLock.request("screen").then((lock) => Object.assign(lock, { onrelease: forget }), forget);
      wakeLock = asked;
    } else {
      wakeLock?.then((lock) => lock?.release());
      wakeLock = null;
    }
  }

  document.addEventListener("table:card", () => sound(CARD));
  document.addEventListener("table:hurry", () => sound(TICK));
  document.addEventListener("table:panel", () => $(".result") && sound(VERDICTS[$("#verdict").dataset.verdict ?? "even"]));
  for (const chance of ["visibilitychange", "pointerup", "keydown"]) document.addEventListener(chance, keepAwake);

  document.addEventListener("socket:after", () => {
    const { mine } = $("#status").dataset;
    document.title = mine ? `● ${mine} · Zole` : title;
    if (mine && !wasMine) {
      sound(TURN);
      if (preferences.vibration === "on") navigator.vibrate?.(BUZZ_MS);
    }
    wasMine = Boolean(mine);
    keepAwake();
  });
})();

// The shuffle of docs/shuffle.md, with which a browser checks the server's cards.
(() => {
  /** @param {string} text */
  async function sha256(text) {
    const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text));
    return [...new Uint8Array(digest)];
  }

  window.fairShuffle = {
    async commitment(seed) {
      return (await sha256(seed)).map((byte) => byte.toString(16).padStart(2, "0")).join("");
    },

    async deck(seed, values) {
      /** @type {number[]} */
      const pending = [];
      let block = 0;

      /** @param {number} choices */
      async function below(choices) {
        for (;;) {
          if (!pending.length) pending.push(...(await sha256([seed, ...values, block++].join(":"))));
          const byte = Number(pending.shift());
          if (byte < 256 - (256 % choices)) return byte % choices;
        }
      }

      // The starting order is fixed here, or a server could pick it after seeing the browsers' values.
      const cards = "QC QS QH QD JC JS JH JD AD TD KD 9D 8D 7D AC TC KC 9C AS TS KS 9S AH TH KH 9H".split(" ");
      for (let last = cards.length - 1; last > 0; last--) {
        const other = await below(last + 1);
        [cards[last], cards[other]] = [cards[other], cards[last]];
      }
      return cards;
    },
  };
})();

// Opens a score sheet with no signal, from the copy that sheet_store.js keeps. It serves nothing else.
(() => {
  // A weak signal neither answers nor fails.
  const PATIENCE_MS = 4000;

  /** @typedef {Event & { request: Request, respondWith(answer: Promise<Response>): void }} FetchEvent */
  const worker = /** @type {{ skipWaiting(): void }} */ (/** @type {unknown} */ (self));

  /** @param {Response} copy */
  async function withTimeNow(copy) {
    // The round's clock takes the page's time for the server's.
    const page = (await copy.text()).replace(/data-now="\d+"/, `data-now="${Math.floor(Date.now() / 1000)}"`);
    return new Response(page, { headers: copy.headers });
  }

  /** @param {Request} request */
  async function answer(request) {
    const copy = await caches.match(request, { cacheName: "sheets", ignoreVary: true, ignoreSearch: true });
    if (!copy) return fetch(request);
    const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
    const fresh = await Promise.race([fetch(request).catch(() => {}), late]);
    if (fresh instanceof Response && fresh.status < 500) return fresh;
    return request.mode === "navigate" ? withTimeNow(copy) : copy;
  }

  addEventListener("install", () => worker.skipWaiting());
  addEventListener("fetch", (event) => {
    const fetching = /** @type {FetchEvent} */ (event);
    const { request } = fetching;
    // A script's own requests have no destination, and must learn that there is no signal.
    if (request.method === "GET" && request.destination) fetching.respondWith(answer(request));
  });
})();

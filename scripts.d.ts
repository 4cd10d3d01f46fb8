// What htmx and the unchecked scripts offer to the checked ones.

declare const htmx: {
  process(element: Element): void;
  trigger(target: Element | string, name: string, detail?: object): void;
};

/** The page's line to the server. */
interface SiteSocket {
  send(message: Record<string, unknown>): void;
  /** Show a frame that came by another way. */
  receive(frame: string): void;
  toast(text: string): void;
  holdFrames(milliseconds: number): void;
  isOpen(): boolean;
}

declare var siteSocket: SiteSocket;

declare var tableStage: {
  isQuick(): boolean;
  /** How long a finished trick is left to be read. */
  readingMs(): number;
};

declare var fairShuffle: {
  commitment(seed: string): Promise<string>;
  deck(seed: string, values: string[]): Promise<string[]>;
};

interface DocumentEventMap {
  "htmx:afterRequest": CustomEvent<{ xhr: XMLHttpRequest }>;
  "table:move": CustomEvent<string>;
  "socket:before": CustomEvent<DocumentFragment>;
  "socket:swap": CustomEvent<HTMLElement>;
  "socket:after": CustomEvent<{ arrivedAt: number }>;
}

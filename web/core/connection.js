// One WebSocket in JSON mode. Replies come in the order of their lines.

/** Longer than any wait of the game's, so silence for this long means that the network is gone. */
const REPLY_MS = 30_000;

export class Connection {
  /** @type {WebSocket} */
  #socket;
  /** @type {{ resolve: (reply: Reply | null) => void, timer: number }[]} */
  #waiting = [];
  #closed = false;
  /** @type {() => void} */
  #onClose;
  /**
   * The first reply, or null if the connection ends before it.
   * @type {Promise<Reply | null>}
   */
  ready;

  /**
   * @param {(push: Push) => void} onPush
   * @param {() => void} onClose
   */
  constructor(onPush, onClose) {
    this.#onClose = onClose;
    this.#socket = new WebSocket(`${location.protocol === "https:" ? "wss" : "ws"}://${location.host}/ws`);
    this.ready = this.#nextReply();
    this.#socket.onopen = () => this.#socket.send("json full");
    this.#socket.onclose = () => this.close();
    this.#socket.onmessage = ({ data }) => {
      // The greeting is text.
      if (typeof data !== "string" || !data.startsWith("{")) return;
      /** @type {Reply | Push} */
      const message = JSON.parse(data);
      if (message.type === "push") onPush(message);
      else this.#answer(message);
    };
  }

  /** @returns {boolean} */
  get busy() {
    return this.#waiting.length > 0;
  }

  /**
   * @param {Line} line
   * @returns {Promise<Reply | null>} null if the connection ends first
   */
  async ask(line) {
    if (this.#socket.readyState !== WebSocket.OPEN) return null;
    this.#socket.send(JSON.stringify(line));
    return this.#nextReply();
  }

  /** @returns {void} */
  close() {
    if (this.#closed) return;
    this.#closed = true;
    this.#socket.onmessage = null;
    this.#socket.close();
    while (this.busy) this.#answer(null);
    this.#onClose();
  }

  /** @returns {Promise<Reply | null>} */
  #nextReply() {
    return new Promise((resolve) => this.#waiting.push({ resolve, timer: setTimeout(() => this.close(), REPLY_MS) }));
  }

  /**
   * @param {Reply | null} reply
   * @returns {void}
   */
  #answer(reply) {
    const waiter = this.#waiting.shift();
    clearTimeout(waiter?.timer);
    waiter?.resolve(reply);
  }
}

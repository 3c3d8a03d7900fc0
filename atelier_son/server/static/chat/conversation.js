// One conversation with the server. Every message, the customer's own included, is drawn as the server stored it.

const WAIT_SECONDS = 25;
const PATIENCE_MS = 150_000;
const RETRY_DELAYS_MS = [500, 2000, 5000];
const LONGEST_PAUSE_MS = 30_000;

/** The server said no, and `message` tells the customer why. */
export class Refusal extends Error {
  constructor(status, detail) {
    super(detail);
    this.status = status;
  }

  get passing() {
    return this.status === 409 || this.status >= 500;
  }
}

export class Conversation {
  #server;
  #identity;
  #memory;
  #listener;
  #last = 0;
  #following = null;

  /** `listener` has `receive(messages, adviser)` and `clear()`. */
  constructor(server, identity, memory, listener) {
    this.#server = server;
    this.#identity = identity || null;
    this.#memory = memory;
    this.#listener = listener;
  }

  describeShop() {
    return this.#call("api/shop");
  }

  /** Finds a conversation begun in another tab or, for a signed-in customer, on another device. */
  async resume() {
    if (this.#memory.access) return;
    this.#memory.refresh();
    if (!this.#memory.access && this.#identity) {
      const access = await this.#call("api/conversations/latest", { body: { identity: this.#identity } });
      if (access && access.id !== this.#memory.left) this.#memory.begin(access);
    }
    this.follow();
  }

  /** Sends `{ text }` or `{ action }`. Its `message_id` makes it safe to send again. */
  async send(message) {
    for (const delay of [...RETRY_DELAYS_MS, null]) {
      try {
        return await this.#deliver(message);
      } catch (error) {
        if (delay === null || (error instanceof Refusal && !error.passing)) throw error;
        await sleep(delay);
      }
    }
  }

  restart() {
    this.#memory.leave();
    this.#clear();
  }

  /** Listens for new messages while the page is in view. */
  async follow() {
    this.stopFollowing();
    const { signal } = (this.#following = new AbortController());
    let pause = 500;
    while (!signal.aborted && !document.hidden && this.#memory.access) {
      try {
        await this.#read(WAIT_SECONDS, signal);
        pause = 500;
      } catch {
        await sleep(pause);
        pause = Math.min(2 * pause, LONGEST_PAUSE_MS);
      }
    }
  }

  stopFollowing() {
    this.#following?.abort();
  }

  #clear() {
    this.#last = 0;
    this.follow();
    this.#listener.clear();
  }

  async #deliver(message) {
    if (!this.#memory.access) {
      this.#memory.begin(await this.#call("api/conversations", { body: { identity: this.#identity } }));
      this.follow();
    }
    await this.#messages("", { body: message });
    await this.#read(0);
  }

  async #read(wait, signal) {
    const { id } = this.#memory.access;
    const { messages, adviser } = await this.#messages(`?after=${this.#last}&wait=${wait}`, { signal });
    if (id !== this.#memory.access?.id) return;
    const unread = messages.filter((message) => message.id > this.#last);
    this.#last = unread.at(-1)?.id ?? this.#last;
    this.#listener.receive(unread, adviser);
  }

  async #messages(query, options) {
    const { id, token } = this.#memory.access;
    try {
      return await this.#call(`api/conversations/${id}/messages${query}`, { ...options, token });
    } catch (error) {
      const gone = error instanceof Refusal && [401, 404].includes(error.status);
      if (gone && id === this.#memory.access?.id) {
        this.#memory.forget();
        this.#clear();
      }
      throw error;
    }
  }

  async #call(path, { body, token, signal = AbortSignal.timeout(PATIENCE_MS) } = {}) {
    const response = await fetch(new URL(path, this.#server), {
      method: body ? "POST" : "GET",
      headers: {
        ...(body && { "Content-Type": "application/json" }),
        ...(token && { Authorization: `Bearer ${token}` }),
      },
      body: body && JSON.stringify(body),
      credentials: "omit",
      signal,
    });
    const answer = await response.json();
    if (!response.ok) throw new Refusal(response.status, answer.detail);
    return answer;
  }
}

/** `crypto.randomUUID` exists only on https pages. */
export function newMessageId() {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}

function sleep(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

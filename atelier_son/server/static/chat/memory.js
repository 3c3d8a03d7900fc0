// What the browser keeps so that a conversation survives a reload. Nothing is written before a conversation exists.

export class Memory {
  #key;
  #customer;
  #kept = {};

  constructor(server, identity) {
    this.#key = `atelier-son:${server}`;
    this.#customer = customerOf(identity);
    this.refresh();
  }

  /** The conversation's id and token. */
  get access() {
    return this.#kept.access;
  }

  /** The id of the last message that was on screen. */
  get seen() {
    return this.#kept.seen ?? 0;
  }

  /** The id of the conversation that the customer left for a new one. */
  get left() {
    return this.#kept.left;
  }

  get open() {
    return Boolean(this.#kept.open);
  }

  /** Takes up what another page has kept. The next person at this browser must not find the last one's. */
  refresh() {
    const kept = this.#storage((storage) => JSON.parse(storage.getItem(this.#key)));
    if (kept?.customer === this.#customer) this.#kept = kept;
    else if (kept) this.forget();
  }

  begin(access) {
    this.#kept = { access, open: true, customer: this.#customer };
    this.#write();
  }

  /** A tab that was left open must not bring back a conversation that another has ended. */
  note(changes) {
    Object.assign(this.#kept, changes);
    const stored = this.#storage((storage) => JSON.parse(storage.getItem(this.#key)));
    if (this.access && stored?.access?.id === this.access.id) this.#write();
  }

  /** The server still gives it as a signed-in customer's latest, until they write in another. */
  leave() {
    if (!this.#customer) return this.forget();
    this.#kept = { left: this.access?.id ?? this.left, customer: this.#customer };
    this.#write();
  }

  forget() {
    this.#kept = {};
    this.#storage((storage) => storage.removeItem(this.#key));
  }

  #write() {
    this.#storage((storage) => storage.setItem(this.#key, JSON.stringify(this.#kept)));
  }

  #storage(use) {
    try {
      return use(localStorage);
    } catch {
      return null; // Storage is blocked: the conversation lasts as long as the page.
    }
  }
}

/** Only to tell one customer from another: the server is what checks an identity. */
function customerOf(identity) {
  if (!identity) return null;
  try {
    return String(JSON.parse(atob(identity.split(".")[1].replaceAll("-", "+").replaceAll("_", "/"))).sub);
  } catch {
    return identity;
  }
}

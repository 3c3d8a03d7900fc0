// The chat's window: it passes what the customer does to the conversation, and what arrives to the screen.

import { CartDrawer } from "./cart.js";
import { Composer } from "./composer.js";
import { Conversation, newMessageId, Refusal } from "./conversation.js";
import { button, el, icon, iconButton } from "./dom.js";
import { typed } from "./forms.js";
import { say } from "./french.js";
import { Memory } from "./memory.js";
import { Transcript } from "./transcript.js";

const PHONE = matchMedia("(max-width: 520px), (max-height: 480px)");

export class Chat {
  /** The shop's name, currency and countries. */
  shop;
  #memory;
  #conversation;
  #adviser = null;
  #lastMessage = 0;
  #queue = Promise.resolve();
  #actionUnderWay = false;

  #transcript = new Transcript(this);
  #cart = new CartDrawer(this);
  #composer = new Composer(this);
  #avatar = el("span.avatar", { "aria-hidden": "true" });
  #title = el("h2");
  #speaker = el("p", {}, say.assistant);
  #launcher = button("launcher", { "aria-haspopup": "dialog", onclick: () => this.open() }, icon("chat"));
  #window = el(
    "dialog",
    { onclose: () => this.#closed(), onkeydown: (event) => event.key === "Escape" && this.close() },
    el(
      "div.top",
      {},
      this.#avatar,
      el("div.who", {}, this.#title, this.#speaker),
      iconButton("restart", say.restart, () => confirm(say.restartWarning) && this.#conversation.restart()),
      iconButton("close", say.close, () => this.close()),
    ),
    this.#transcript.element,
    this.#cart.element,
    this.#composer.element,
  );
  element = el("div.chat", { lang: "fr" }, this.#launcher, this.#window);

  /** `signal` ends the chat when another takes its place. */
  constructor(server, identity, signal) {
    this.#memory = new Memory(server, identity);
    this.#conversation = new Conversation(server, identity, this.#memory, this);
    document.addEventListener("visibilitychange", () => this.#conversation.follow(), { signal });
    signal.addEventListener("abort", () => this.#conversation.stopFollowing());
  }

  async load() {
    this.shop = await this.#conversation.describeShop();
    this.#title.textContent = this.shop.name;
    this.#window.ariaLabel = say.title(this.shop.name);
    this.#showSpeaker(null);
    this.#markUnread();
  }

  /** Carries on from the previous page, without taking the keyboard or a phone's whole screen. */
  restore() {
    this.#window.open = this.#memory.open && !PHONE.matches;
    this.#conversation.follow();
  }

  open() {
    if (this.#window.open) return this.#composer.focus();
    if (PHONE.matches) this.#window.showModal();
    else this.#window.show();
    this.#takeFocus();
    this.#transcript.showLatest();
    this.#memory.note({ open: true });
    this.#markUnread();
    // If this fails, so will the first message, which tells the customer why.
    this.#queue = this.#queue.then(() => this.#conversation.resume()).catch(() => {});
  }

  close() {
    this.#window.close();
  }

  /** Messages leave in order. A button that is pressed while another's action is under way is a double click. */
  send(content) {
    if (content.action && this.#actionUnderWay) return;
    this.#enqueue({ ...content, message_id: newMessageId() });
  }

  receive(messages, adviser) {
    this.#showSpeaker(adviser);
    if (!messages.length) return;
    const hadFocus = this.#window.matches(":focus-within");
    this.#transcript.add(messages);
    const answered = messages.findLast(({ answer }) => answer?.cart);
    if (answered) this.#cart.show(answered.answer.cart);
    this.#transcript.showLatest();
    this.#lastMessage = messages.at(-1).id;
    this.#markUnread();
    if (hadFocus) this.#keepFocus();
  }

  clear() {
    typed.clear();
    this.#transcript.clear();
    this.#cart.show(null);
    this.#showSpeaker(null);
    this.#lastMessage = 0;
    this.#markUnread();
  }

  #enqueue(message) {
    this.#actionUnderWay ||= Boolean(message.action);
    const draft = this.#transcript.queue(message.text);
    if (this.#window.open) this.#keepFocus();
    this.#queue = this.#queue.then(() => this.#deliver(message, draft));
  }

  async #deliver(message, draft) {
    this.#transcript.sending(draft);
    try {
      await this.#conversation.send(message);
      this.#transcript.sent(this.#adviser);
    } catch (error) {
      const reason = error instanceof Refusal ? error.message : say.offline;
      this.#transcript.failed(reason, error.status !== 422 && (() => this.#enqueue(message)));
    } finally {
      if (message.action) this.#actionUnderWay = false;
    }
  }

  #closed() {
    this.#memory.note({ open: false });
    this.#launcher.focus();
  }

  /** The button that had the focus may be gone or disabled by now. */
  #keepFocus() {
    const focused = this.#window.querySelector(":focus");
    if (!focused || focused.disabled) this.#takeFocus();
  }

  /** On a phone, the text box would bring up a keyboard over what there is to read. */
  #takeFocus() {
    if (PHONE.matches) this.#transcript.element.focus({ preventScroll: true });
    else this.#composer.focus();
  }

  #showSpeaker(adviser) {
    this.#adviser = adviser;
    this.#speaker.textContent = adviser ? say.adviser(adviser) : say.assistant;
    this.#avatar.textContent = [...(adviser ?? this.shop.name)][0];
    this.#window.classList.toggle("with-adviser", Boolean(adviser));
  }

  #markUnread() {
    if (this.#window.open) this.#memory.note({ seen: this.#lastMessage });
    const unread = this.#lastMessage > this.#memory.seen;
    this.#launcher.classList.toggle("unread", unread);
    this.#launcher.ariaLabel = unread ? say.openUnread : say.open;
  }
}

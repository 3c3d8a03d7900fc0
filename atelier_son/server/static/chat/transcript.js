// The messages on screen.

import { cartCard, consentButton, recapCard } from "./cart.js";
import { button, el, icon, linked, unbreakable } from "./dom.js";
import { form } from "./forms.js";
import { say } from "./french.js";
import { productList } from "./products.js";

const BLOCKS = {
  text: ({ text }) => el("div.bubble", {}, paragraphs(text)),
  success: ({ text }) => el("div.card.padded.success", {}, icon("check"), el("div", {}, paragraphs(text))),
  products: productList,
  cart: cartCard,
  recap: recapCard,
  button: consentButton,
  form,
};

export class Transcript {
  #chat;
  #log = el("div.log", { role: "log", "aria-label": say.messages });
  #drafts = el("div");
  #leaving = null;
  #status = el("div.status", { role: "status" });
  #choices = el("div.choices", { role: "group", "aria-label": say.choices });
  element = el(
    "div.scroller",
    { tabindex: 0 },
    el("div.welcome", {}, el("h3", {}, unbreakable(say.welcome)), el("p", {}, say.offer)),
    this.#log,
    this.#drafts,
    this.#status,
    this.#choices,
  );

  constructor(chat) {
    this.#chat = chat;
    this.clear();
  }

  clear() {
    for (const part of [this.#log, this.#drafts, this.#status]) part.replaceChildren();
    this.#offer(say.starters);
  }

  add(messages) {
    // A screen reader should read what arrives, but not a whole conversation that is being restored.
    this.#log.ariaLive = messages.length > 2 ? "off" : "polite";
    if (messages.some(({ author }) => author === "client")) this.#leaving?.remove();
    for (const message of messages) {
      if (message.author !== "client") this.#retire(message.answer);
      this.#log.append(this.#draw(message));
      if (message.author !== "client") this.#keepConfirmable(message.answer?.awaited);
    }
    this.#status.replaceChildren();
    const { answer } = messages.at(-1);
    this.#offer(answer ? choicesWithoutCard(answer) : []);
    this.showLatest();
  }

  /** Shows a message that waits to leave, and returns its draft. An action has no words until it is back. */
  queue(text) {
    const draft = el("div", {}, text && this.#draw({ author: "client", text }));
    for (const refusal of this.#drafts.querySelectorAll(".problem:only-child")) refusal.parentElement.remove();
    this.#drafts.append(draft);
    this.#offer([]);
    this.element.scrollTop = this.element.scrollHeight;
    return draft;
  }

  sending(draft) {
    this.#leaving = draft;
    this.#say(el("div.bubble.dots", { role: "img", "aria-label": say.waiting }, el("i"), el("i"), el("i")));
  }

  sent(adviser) {
    this.#leaving.remove();
    this.#status.replaceChildren();
    if (adviser) this.#say(el("p.receipt", {}, say.passedOn(adviser)));
  }

  /** The draft stays on screen, so that nothing the customer wrote is lost. */
  failed(reason, retry) {
    const draft = this.#leaving;
    const onclick = () => {
      draft.remove();
      retry();
    };
    draft.append(el("p.problem", { role: "alert" }, reason, retry && button("text", { onclick }, say.retry)));
    if (!draft.isConnected) this.#drafts.append(draft);
    this.#leaving = null;
    this.#say("");
  }

  /** The end of the conversation or, when the last message is taller than the window, its start. */
  showLatest() {
    const start = this.#log.lastElementChild?.offsetTop ?? 0;
    this.element.scrollTop = start - 12;
  }

  #say(status) {
    this.#status.replaceChildren(status);
    this.element.scrollTop = this.element.scrollHeight;
  }

  #draw({ author, text, adviser, answer }) {
    switch (author) {
      case "client":
        return el("div.message.mine", {}, speaker(say.authors.client), el("p.bubble", {}, unbreakable(text)));
      case "assistant": {
        const blocks = answer.blocks.map((block) => BLOCKS[block.type](block, this.#chat, answer));
        return el("div.message", {}, speaker(say.authors.assistant), blocks);
      }
      case "conseiller":
        return el("div.message.adviser", {}, el("p.author", {}, adviser), BLOCKS.text({ text }));
      default:
        return el("p.notice", {}, linked(text));
    }
  }

  /** A form goes when it is answered or replaced. One that is half filled outlasts a question asked on the side. */
  #retire(answer) {
    const movesOn = !answer || answer.blocks.some(({ type }) => ["form", "recap", "success"].includes(type));
    for (const old of this.#log.querySelectorAll("form")) {
      const begun = [...old.querySelectorAll("input")].some((input) => input.value);
      if (movesOn || !begun || old.dataset.action === "track") old.remove();
    }
  }

  #keepConfirmable(awaited) {
    for (const control of this.#log.querySelectorAll("[data-proposal]:enabled")) {
      control.disabled = control.dataset.proposal !== awaited;
    }
  }

  #offer(choices) {
    const chip = (text) => button("chip", { onclick: () => this.#chat.send({ text }) }, text);
    this.#choices.replaceChildren(...choices.map(chip));
  }
}

function choicesWithoutCard({ choices, blocks }) {
  const cards = blocks.flatMap((block) => (block.asks ? block.products : []));
  return choices.filter((choice) => !cards.some(({ name, restricted }) => name === choice && !restricted));
}

function speaker(name) {
  return el("span.spoken", {}, `${name} : `);
}

/** Lines that start with a dash make a list. */
function paragraphs(text) {
  const parts = [];
  for (const line of text.split("\n").filter((line) => line.trim())) {
    if (line.startsWith("- ")) {
      if (parts.at(-1)?.tagName !== "UL") parts.push(el("ul"));
      parts.at(-1).append(el("li", {}, linked(line.slice(2))));
    } else {
      parts.push(el("p", {}, linked(line)));
    }
  }
  return parts;
}

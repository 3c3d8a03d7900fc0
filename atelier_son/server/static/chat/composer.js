// The text box.

import { el, icon } from "./dom.js";
import { say } from "./french.js";

const LONGEST_MESSAGE = 4000;

export class Composer {
  #chat;
  #box = el("textarea", {
    rows: 1,
    maxlength: LONGEST_MESSAGE,
    placeholder: say.placeholder,
    enterkeyhint: "send",
    "aria-label": say.message,
    oninput: () => this.#fit(),
    onkeydown: (event) => event.key === "Enter" && !event.shiftKey && !event.isComposing && this.#submit(event),
  });
  element = el(
    "form.composer",
    { onsubmit: (event) => this.#submit(event) },
    this.#box,
    el("button.round", { "aria-label": say.send }, icon("send")),
  );

  constructor(chat) {
    this.#chat = chat;
  }

  focus() {
    this.#box.focus({ preventScroll: true });
  }

  #submit(event) {
    event.preventDefault();
    const text = this.#box.value.trim();
    if (!text) return;
    this.#box.value = "";
    this.#fit();
    this.focus();
    this.#chat.send({ text });
  }

  #fit() {
    this.#box.style.height = "auto";
    this.#box.style.height = `${this.#box.scrollHeight}px`;
  }
}

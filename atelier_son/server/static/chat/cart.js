// The cart, and the recap that a customer confirms.

import { button, el, icon, iconButton, link } from "./dom.js";
import { form } from "./forms.js";
import { money, say } from "./french.js";

export function cartCard({ cart }, chat) {
  return el("div.card.padded", {}, el("h3", {}, say.cart), bill(cart, chat, plainLine));
}

/** The bar above the text box, which unfolds into a cart that can be changed. */
export class CartDrawer {
  #chat;
  #summary = el("summary");
  #content = el("div.content");
  element = el("details.drawer", { hidden: true }, this.#summary, this.#content);

  constructor(chat) {
    this.#chat = chat;
  }

  show(cart) {
    const count = cart?.lines.reduce((sum, line) => sum + line.quantity, 0);
    this.element.hidden = !count;
    if (!count) return this.fold();
    const total = el("strong", {}, money(cart.total, this.#chat.shop.currency));
    const checkout = () => {
      this.fold();
      this.#chat.send({ action: { type: "checkout" } });
    };
    const hadFocus = this.#content.matches(":focus-within");
    this.#summary.replaceChildren(icon("bag"), el("span", {}, say.articles(count)), total, icon("chevron"));
    this.#content.replaceChildren(
      bill(cart, this.#chat, adjustableLine),
      button("primary", { onclick: checkout }, say.checkout),
    );
    if (hadFocus) this.#summary.focus();
  }

  fold() {
    this.element.open = false;
  }
}

export function recapCard(recap, chat) {
  const { name, address, email } = recap.contact;
  const changeDetails = () => {
    const details = form({ action: "details", fields: ["name", "email", "address"], known: { name, email } }, chat);
    card.after(details);
    change.remove();
    details.elements.street.focus();
    details.scrollIntoView({ block: "nearest" });
  };
  const change = button("text", { "data-proposal": recap.id, onclick: changeDetails }, say.changeDetails);
  const contact = [name, address, email].map((line) => el("p", {}, line));
  const card = el(
    "div.card.padded.recap",
    {},
    el("h3", {}, say.recap),
    bill(recap.cart, chat, plainLine),
    el("div.delivery", {}, el("h4", {}, say.deliverTo), contact, change),
    recap.terms_url && el("p.terms", {}, link(recap.terms_url, say.terms)),
    consentButton(recap, chat),
    el("p.closed", {}, say.closed),
  );
  return card;
}

export function consentButton({ id, label }, chat) {
  const onclick = () => chat.send({ action: { type: "confirm", id } });
  return button("primary", { "data-proposal": id, onclick }, label);
}

function bill(cart, chat, describe) {
  const amount = (value) => money(value, chat.shop.currency);
  const row = (kind, label, value) => el(`tr.${kind}`, {}, el("th", { scope: "row" }, label), el("td", {}, value));
  return el(
    "table.bill",
    {},
    cart.lines.map((line) => row("line", describe(line, chat), amount(line.total))),
    row("shipping", say.shipping, Number(cart.shipping) ? amount(cart.shipping) : say.free),
    row("total", say.total, amount(cart.total)),
  );
}

function plainLine(line, chat) {
  const each = line.quantity > 1 ? ` · ${say.each(money(line.unit_price, chat.shop.currency))}` : "";
  return [`${line.quantity} × ${line.name}`, el("small", {}, say.reference(line.sku), each)];
}

function adjustableLine({ sku, name, quantity }, chat) {
  const step = (sign, label, wanted) =>
    iconButton(sign, say.about(label, name), () => chat.send({ action: { type: "quantity", sku, quantity: wanted } }));
  const less = step("minus", say.less, quantity - 1);
  const more = step("plus", say.more, quantity + 1);
  return [name, el("span.stepper", {}, less, String(quantity), more, step("bin", say.remove, 0))];
}

// Product cards.

import { button, el, isWebAddress, link } from "./dom.js";
import { money, say } from "./french.js";

const MOST_VALUES = 8;

export function productList({ products, asks }, chat, { choices }) {
  const card = (product) => productCard(product, chat, asks ? answer(product, choices) : purchase(product));
  return el("ul.card.products", {}, products.map(card));
}

function purchase({ sku, name }) {
  if (sku) return { label: say.add, message: { action: { type: "add", sku } } };
  return { label: say.choose, message: { text: say.want(name) } };
}

function answer({ name }, choices) {
  return choices.includes(name) && { label: say.choose, message: { text: name } };
}

function productCard(product, chat, offer) {
  const from = product.price_varies && el("small", {}, say.from);
  const price = el("span.price", {}, from, money(product.price, chat.shop.currency));
  return el(
    "li",
    {},
    picture(product),
    el(
      "div.about",
      {},
      el("strong", {}, link(product.page_url, product.name)),
      product.description && el("p.description", {}, product.description),
      product.sku && el("p.option", {}, say.reference(product.sku)),
      Object.entries(product.options).map(optionLine),
      el("div.offer", {}, price, badge(product) || (offer && offerButton(product, offer, chat))),
    ),
  );
}

/** A card without a picture, or whose picture is broken, gives the room to its text. */
function picture({ image_url: src }) {
  const onerror = (event) => event.target.remove();
  return isWebAddress(src) && el("img", { alt: "", loading: "lazy", referrerpolicy: "no-referrer", onerror, src });
}

function optionLine([option, values]) {
  const shown = values.slice(0, MOST_VALUES).join(", ") + (values.length > MOST_VALUES ? "…" : "");
  return el("p.option", {}, say.about(option, shown));
}

function badge({ sold_out: soldOut, restricted }) {
  return (soldOut || restricted) && el("span.badge", {}, soldOut ? say.soldOut : say.restricted);
}

function offerButton({ name }, { label, message }, chat) {
  return button("soft", { "aria-label": say.about(label, name), onclick: () => chat.send(message) }, label);
}

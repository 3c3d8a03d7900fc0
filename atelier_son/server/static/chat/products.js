// Product cards.

import { button, el, isWebAddress, link } from "./dom.js";
import { money, say } from "./french.js";

const MOST_VALUES = 8;

export function productList({ products }, chat) {
  return el("ul.card.products", {}, products.map((product) => productCard(product, chat)));
}

function productCard(product, chat) {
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
      Object.entries(product.options).map(optionLine),
      el("div.offer", {}, price, purchase(product, chat)),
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

function purchase({ sku, name, sold_out: soldOut, restricted }, chat) {
  if (soldOut || restricted) return el("span.badge", {}, soldOut ? say.soldOut : say.restricted);
  const label = sku ? say.add : say.choose;
  const message = sku ? { action: { type: "add", sku } } : { text: say.want(name) };
  return button("soft", { "aria-label": say.about(label, name), onclick: () => chat.send(message) }, label);
}

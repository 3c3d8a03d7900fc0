// The forms for a customer's details, and for a guest's proof of an order.

import { el } from "./dom.js";
import { say } from "./french.js";

const ADDRESS = ["street", "postcode", "city", "country"];
const INPUTS = {
  name: { autocomplete: "name" },
  email: { autocomplete: "email", type: "email", pattern: ".+@.+\\..{2,}" },
  street: { autocomplete: "shipping address-line1" },
  postcode: { autocomplete: "shipping postal-code", maxlength: 12 },
  city: { autocomplete: "shipping address-level2" },
  number: { autocomplete: "off" },
};

export function form({ action, fields }, chat) {
  const { title, submit } = say.forms[action];
  const names = fields.flatMap((field) => (field === "address" ? ADDRESS : [field]));
  const onsubmit = (event) => {
    event.preventDefault();
    const { street, postcode, city, country, ...others } = Object.fromEntries(new FormData(event.target));
    const address = country && { street, postcode, city, country };
    chat.send({ action: { type: action, ...others, address } });
  };
  return el(
    "form.card.padded",
    { onsubmit, "data-action": action },
    el("h3", {}, title),
    names.map((name) => el(`label.${name}`, {}, el("span", {}, say.fields[name]), control(name, chat.shop))),
    el("button.primary", {}, submit),
  );
}

function control(name, shop) {
  if (name !== "country") return el("input", { name, required: true, maxlength: 200, ...INPUTS[name] });
  const options = Object.entries(shop.countries).map(([value, label]) => el("option", { value }, label));
  return el("select", { name, autocomplete: "shipping country" }, options);
}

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

/** What was last sent, so that correcting one field does not mean typing them all again. */
export const typed = new Map();

export function form({ action, fields, known = {} }, chat) {
  const { title, submit } = say.forms[action];
  const names = fields.flatMap((field) => (field === "address" ? ADDRESS : [field]));
  const onsubmit = (event) => {
    event.preventDefault();
    const values = new FormData(event.target);
    values.forEach((value, name) => typed.set(name, value));
    const { street, postcode, city, country, ...others } = Object.fromEntries(values);
    const address = country && { street, postcode, city, country };
    chat.send({ action: { type: action, ...others, address } });
  };
  const field = (name) => {
    const input = control(name, known[name] ?? typed.get(name), chat.shop);
    return el(`label.${name}`, {}, el("span", {}, say.fields[name]), input);
  };
  return el(
    "form.card.padded",
    { onsubmit, "data-action": action },
    el("h3", {}, title),
    names.map(field),
    el("button.primary", {}, submit),
  );
}

function control(name, value, shop) {
  if (name !== "country") return el("input", { name, value, required: true, maxlength: 200, ...INPUTS[name] });
  const option = ([code, label]) => el("option", { value: code, selected: code === value }, label);
  return el("select", { name, autocomplete: "shipping country" }, Object.entries(shop.countries).map(option));
}

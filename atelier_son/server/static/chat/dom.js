// Building elements. Nothing in the chat is ever parsed as HTML, so text stays text.

const SVG = "http://www.w3.org/2000/svg";
const ICONS = {
  chat: "M21 11.5a8.5 8.5 0 0 1-12.4 7.6L3 21l1.9-5.6A8.5 8.5 0 1 1 21 11.5z",
  close: "M6 6l12 12M18 6L6 18",
  restart: "M4 12a8 8 0 1 0 2.6-5.9L4 8.5M4 4v4.5h4.5",
  send: "M12 19V5M5.5 11.5L12 5l6.5 6.5",
  bag: "M5 8h14l1 12H4L5 8zM9 11V7a3 3 0 0 1 6 0v4",
  check: "M5 12.5l4.5 4.5L19 7.5",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  bin: "M4 7h16M9 7V4h6v3M6.5 7l1 13h9l1-13",
  chevron: "M6 15l6-6 6 6",
};
const LINK = /(https?:\/\/[^\s<>"«»]*[^\s<>"«».,;:!?)'])/;
const REFERENCE = /\b([A-Z]{1,8}-\d{1,10})\b/;
const LONGEST_LINK = 60;

/** `el("p.note", { hidden: true }, "text")`. Keys that start with "on" are listeners; empty children are left out. */
export function el(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.className = classes.join(" ");
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...children.flat().filter(Boolean));
  return element;
}

export function button(classes, attributes, ...children) {
  return el(`button.${classes}`, { type: "button", ...attributes }, ...children);
}

export function iconButton(name, label, onclick) {
  return button("round", { "aria-label": label, title: label, onclick }, icon(name));
}

export function icon(name) {
  const svg = document.createElementNS(SVG, "svg");
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("aria-hidden", "true");
  svg.appendChild(document.createElementNS(SVG, "path")).setAttribute("d", ICONS[name]);
  return svg;
}

/** A catalogue may hold any address, such as one that runs a script. */
export function isWebAddress(address) {
  return /^https?:\/\//i.test(address);
}

export function link(href, text) {
  return isWebAddress(href) ? el("a", { href, target: "_blank", rel: "noopener noreferrer" }, text) : text;
}

/** Text whose web addresses are links. */
export function linked(text) {
  return text.split(LINK).flatMap((part, index) => (index % 2 ? link(part, shortAddress(part)) : typeset(part)));
}

function shortAddress(address) {
  const bare = address.replace(/^https?:\/\//, "").split("?")[0];
  return bare.length > LONGEST_LINK ? `${bare.split("/")[0]}/…` : bare;
}

function typeset(text) {
  return text.split(REFERENCE).map((part, index) => (index % 2 ? el("span.reference", {}, part) : unbreakable(part)));
}

/** French sets a space before some signs and inside amounts, where a line must not break. */
export function unbreakable(text) {
  return text.replace(/ (?=[:;!?»€])/g, "\u00a0").replaceAll("« ", "«\u00a0");
}

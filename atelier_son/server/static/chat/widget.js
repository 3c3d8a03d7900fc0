// Puts the chat on a site's page, in a shadow root that keeps their styles and their keys apart.

import { Chat } from "./chat.js";
import { el } from "./dom.js";

const TAG = "atelier-son-chat";

let mounted;

/** A site that changes page or customer without reloading adds the script again: the new chat replaces the old. */
export async function mount(server, { identity, color }) {
  mounted?.abort();
  document.querySelector(TAG)?.remove();
  const { signal } = (mounted = new AbortController());
  const chat = new Chat(server, identity, signal);
  await Promise.all([chat.load(), pageIsRead()]);
  if (signal.aborted) return;
  const host = document.body.appendChild(el(TAG));
  const root = host.attachShadow({ mode: "open" });
  await Promise.all(["window.css", "messages.css"].map((name) => addStyles(root, name)));
  if (color && CSS.supports("color", color)) chat.element.style.setProperty("--brand", color);
  root.append(chat.element);
  chat.restore();

  for (const type of ["keydown", "keyup", "keypress"]) {
    host.addEventListener(type, (event) => event.stopPropagation()); // Or typing would set off the site's shortcuts.
  }
  document.addEventListener("click", (event) => followOpener(event, chat), { signal });
  fitAboveKeyboard(chat.element, signal);
}

/** Any element of the site with `data-atelier-son` opens the chat, and sends the attribute's text if it has one. */
function followOpener(event, chat) {
  const opener = event.target.closest?.("[data-atelier-son]");
  if (!opener) return;
  event.preventDefault();
  chat.open();
  if (opener.dataset.atelierSon) chat.send({ text: opener.dataset.atelierSon });
}

function pageIsRead() {
  if (document.readyState !== "loading") return null;
  return new Promise((resolve) => document.addEventListener("DOMContentLoaded", resolve));
}

function addStyles(root, name) {
  const href = new URL(name, import.meta.url);
  return new Promise((onload, onerror) => root.append(el("link", { rel: "stylesheet", href, onload, onerror })));
}

/** A phone's keyboard covers the page without making it shorter. */
function fitAboveKeyboard(element, signal) {
  const fit = () => {
    element.style.setProperty("--visible-height", `${visualViewport.height * visualViewport.scale}px`);
    element.style.setProperty("--visible-top", `${visualViewport.scale === 1 ? visualViewport.offsetTop : 0}px`);
  };
  for (const type of ["resize", "scroll"]) visualViewport.addEventListener(type, fit, { signal });
}

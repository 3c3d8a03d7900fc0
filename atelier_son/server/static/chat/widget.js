// Puts the chat on a site's page, in a shadow root that keeps their styles and their keys apart.

import { Chat } from "./chat.js";
import { el } from "./dom.js";

const TAG = "atelier-son-chat";

export async function mount(server, { identity, color }) {
  const chat = new Chat(server, identity);
  await Promise.all([chat.load(), pageIsRead()]);
  document.querySelector(TAG)?.remove();
  const host = document.body.appendChild(el(TAG));
  const root = host.attachShadow({ mode: "open" });
  await Promise.all(["window.css", "messages.css"].map((name) => addStyles(root, name)));
  if (color && CSS.supports("color", color)) chat.element.style.setProperty("--brand", color);
  root.append(chat.element);
  chat.restore();

  for (const type of ["keydown", "keyup", "keypress"]) {
    host.addEventListener(type, (event) => event.stopPropagation()); // Or typing would set off the site's shortcuts.
  }
  document.addEventListener("click", (event) => {
    const opener = event.target.closest?.("[data-atelier-son]");
    if (!opener || !host.isConnected) return;
    event.preventDefault();
    chat.open();
    if (opener.dataset.atelierSon) chat.send({ text: opener.dataset.atelierSon });
  });
  fitAboveKeyboard(chat.element);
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
function fitAboveKeyboard(element) {
  const fit = () => {
    element.style.setProperty("--visible-height", `${visualViewport.height * visualViewport.scale}px`);
    element.style.setProperty("--visible-top", `${visualViewport.scale === 1 ? visualViewport.offsetTop : 0}px`);
  };
  for (const type of ["resize", "scroll"]) visualViewport.addEventListener(type, fit);
}

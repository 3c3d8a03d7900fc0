// Keeps a page that names a data-source fresh without reloading it, so that nothing typed is lost.
// The server draws everything: this only moves elements from its latest page into this one.

const EVERY_MS = 3000;

const source = document.querySelector("[data-source]")?.dataset.source;
const form = document.querySelector("form[data-source]");
const transcript = document.getElementById("transcript");
const draft = document.getElementById("text");

// One request at a time, so that an older page never replaces a newer one.
let queue = Promise.resolve();
const inTurn = (task) => (queue = queue.then(task, task));

async function load(address, options) {
  let response, page;
  try {
    response = await fetch(address, { signal: AbortSignal.timeout(45_000), ...options });
    if (response.status < 500) page = new DOMParser().parseFromString(await response.text(), "text/html");
  } catch {
    // The banner below says so, and the next round tries again.
  }
  const signedOut = Boolean(page?.getElementById("sign-in"));
  document.getElementById("offline").hidden = Boolean(page);
  document.getElementById("signed-out").hidden = !signedOut;
  if (!page || signedOut) return null;
  if (page.querySelector("[data-source]")) show(page);
  return { page, ok: response.ok };
}

function show(page) {
  const focused = document.activeElement;
  document.title = page.title;
  for (const region of document.querySelectorAll("[data-live]")) {
    const fresh = page.getElementById(region.id);
    if (fresh && !fresh.isEqualNode(region)) region.replaceWith(fresh);
  }
  if (!focused.isConnected) (document.getElementById(focused.id) ?? draft)?.focus({ preventScroll: true });
  // Signing in again from another tab changes it.
  for (const field of document.getElementsByName("csrf")) field.value = page.querySelector("[name=csrf]").value;
  if (transcript) addMessages(page);
}

function addMessages(page) {
  const atEnd = transcript.scrollHeight - transcript.scrollTop - transcript.clientHeight < 60;
  for (const message of page.querySelectorAll(".message")) {
    if (document.getElementById(message.id)) continue;
    transcript.append(message);
    form.elements.last_seen.value = message.dataset.id;
  }
  if (atEnd) transcript.scrollTop = transcript.scrollHeight;
}

async function refresh() {
  await inTurn(() => load(form ? `${source}?after=${form.elements.last_seen.value}` : source));
  setTimeout(refresh, EVERY_MS);
}

function submit(event) {
  event.preventDefault();
  const button = event.submitter;
  const body = new URLSearchParams(new FormData(form, button));
  inTurn(async () => {
    const result = await load(button.getAttribute("formaction") ?? form.action, { method: "POST", body });
    const alert = document.getElementById("alert");
    alert.replaceChildren(...(result?.page.getElementById("alert")?.children ?? []));
    if (!result?.ok) return document.querySelector("main").scrollIntoView();
    if (button.id !== "send") return;
    // What was typed since the click stays.
    if (draft.value.startsWith(body.get("text"))) draft.value = draft.value.slice(body.get("text").length);
    transcript.scrollTop = transcript.scrollHeight;
    draft.focus();
  });
}

if (source) setTimeout(refresh, EVERY_MS);
if (transcript) transcript.scrollTop = transcript.scrollHeight;
form?.addEventListener("submit", submit);
// The second half of a double click would land on the button that has replaced the first.
form?.addEventListener("click", (event) => event.detail > 1 && event.target.matches("button") && event.preventDefault());
draft?.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) document.getElementById("send")?.click();
});

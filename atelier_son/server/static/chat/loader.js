// The one script that a site adds. It is served as /chat.js, and loads the chat's modules from the same server.
(() => {
  const { src, dataset } = document.currentScript;
  const server = new URL(".", src);
  import(new URL("static/chat/widget.js", server)).then(
    ({ mount }) => mount(server, dataset),
    () => console.error(`The chat did not load. Is ${location.origin} in ATELIER_SON_ALLOWED_ORIGINS?`),
  );
})();

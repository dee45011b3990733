// Shows progress until the page has started. It is a plain script, because it must also run if the
// modules fail to load.

{
  const PATIENCE = 5000;
  let hasFailed = false;

  /** @param {string} text */
  const say = (text) => {
    const write = () => document.getElementById("loading-text")?.replaceChildren(text);
    if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", write);
    write();
  };

  /** @param {Event} event */
  const fail = (event) => {
    if (hasFailed || event.target instanceof HTMLImageElement) return;
    hasFailed = true;
    const cause = event instanceof ErrorEvent ? event.message : "One of its files did not arrive.";
    say(
      location.protocol === "file:"
        ? "A browser does not run this page from a folder. Put the folder on any web host, or run “tilewright serve”."
        : `The page could not start. ${cause} Reload to try again.`,
    );
  };

  addEventListener("error", fail, { capture: true });
  if (location.protocol === "file:") fail(new Event("error"));
  setTimeout(
    () => hasFailed || say("Still loading. On a slow line the solver can take a minute to arrive."),
    PATIENCE,
  );
}

// Building elements. Children are nodes or text, never markup, so users' text stays text.

export const byId = (id) => document.getElementById(id);

const present = (children) => children.flat(Infinity).filter(Boolean);

export function element(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else node.setAttribute(name, value);
  }
  node.append(...present(children));
  return node;
}

export const fill = (node, ...children) => node.replaceChildren(...present(children));
export const button = (label, onclick) => element("button", { type: "button", onclick }, label);
export const note = (...text) => element("p", { class: "quiet" }, text);

/** The content policy allows no `style` attribute, but a script may set styles. */
export function styled(node, style) {
  Object.assign(node.style, style);
  return node;
}

/** A chart that the service drew, and whose text it escaped. */
export const drawing = (svg) =>
  new DOMParser().parseFromString(svg, "text/html").querySelector("svg");

export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/** Not the `disabled` attribute: a button that is given it loses the focus. */
export const enable = (control, enabled) => control.setAttribute("aria-disabled", !enabled);
addEventListener(
  "click",
  (event) => {
    if (!event.target.closest?.("[aria-disabled=true]")) return;
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);

export const isShown = (node) => node.getClientRects().length > 0;
export const screenHeading = () => document.querySelector("main > section:not([hidden]) h2");

/** Make a change. If it removes or hides what had the focus, `heir()` gets the focus. */
export function keepingFocus(change, heir = screenHeading) {
  const focused = document.activeElement;
  change();
  const now = document.activeElement;
  if (focused === document.body || (now !== document.body && isShown(now))) return;
  (isShown(focused) ? focused : heir())?.focus({ preventScroll: true });
}

export function download(blob, name) {
  const href = URL.createObjectURL(blob);
  element("a", { href, download: name }).click();
  setTimeout(URL.revokeObjectURL, 60_000, href); // Some browsers ask the reader before they read it.
}

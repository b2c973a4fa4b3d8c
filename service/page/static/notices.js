// Messages that outlast the screen on which their cause began.

import { button, byId, element, keepingFocus } from "./dom.js";

const MOST_DETAILS = 1000;
const shown = new Map();

/**
 * Show a message until it is dismissed, or until another comes on the same `topic`.
 * `action` is a label and a function, and `details` are lines to list under the message.
 */
export function notify(message, { topic = message, problem = false, action, details = [] } = {}) {
  const text = element("p", {}, message);
  const close = () => {
    keepingFocus(() => notice.remove());
    if (shown.get(topic) === notice) shown.delete(topic);
  };
  const act = () => {
    close();
    action.run();
  };
  const notice = element(
    "div",
    problem ? { class: "notice failure", role: "alert" } : { class: "notice" },
    text,
    action && button(action.label, act),
    !action?.ends &&
      element("button", { class: "dismiss", "aria-label": "Dismiss", onclick: close }, "×"),
    details.length &&
      element(
        "ul",
        { tabindex: 0 },
        details.slice(0, MOST_DETAILS).map((line) => element("li", {}, line)),
      ),
  );
  keepingFocus(() => shown.get(topic)?.remove());
  shown.set(topic, notice);
  byId("notices").append(notice);
  return { close, say: (words) => (text.textContent = words) };
}

/** For screen readers alone. */
export const announce = (message) => (byId("announcement").textContent = message);

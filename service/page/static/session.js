// Text that outlasts a reload, until the tab is closed. A browser that blocks site data throws at
// any use of `sessionStorage`, and then the text lasts only as long as the page.

const held = new Map();

export function recall(key) {
  try {
    return held.get(key) ?? sessionStorage.getItem(key);
  } catch {
    return null;
  }
}

export function remember(key, text) {
  try {
    sessionStorage.setItem(key, text);
    held.delete(key);
  } catch {
    held.set(key, text);
  }
}

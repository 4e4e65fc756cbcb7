// What outlasts a reload of this tab.

/** A map that is put away whenever the page is left. @template Value @param {string} name @returns {Map<string, Value>} */
export function kept(name) {
  const map = new Map(read(name));
  const write = () => {
    try {
      sessionStorage.setItem(name, JSON.stringify([...map]));
    } catch {
      // It is too large, and what was put away before is out of date.
      sessionStorage.removeItem(name);
    }
  };
  addEventListener("pagehide", write);
  // A tablet may discard a hidden tab without a word.
  document.addEventListener("visibilitychange", write);
  return map;
}

/** @param {string} name @returns {[string, any][]} */
function read(name) {
  try {
    return JSON.parse(sessionStorage.getItem(name) ?? "[]");
  } catch {
    return [];
  }
}

// Every piece of the script's source or data reaches the page through these, as text and never as markup.

/** @param {string} id */
function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @param {string} tag
 * @param {string} classes
 * @param {...(Node | string)} children
 */
function html(tag, classes, ...children) {
  const element = document.createElement(tag);
  element.className = classes;
  element.append(...children);
  return element;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {...(Node | string)} children
 */
function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** @param {string} text */
function note(text) {
  return html("p", "note", text);
}

/**
 * Scrolls a panel, and never the page, until one of its children shows with some room about it.
 * @param {HTMLElement} panel
 * @param {HTMLElement | undefined} child
 */
function reveal(panel, child) {
  if (!child) return;
  const spare = panel.clientHeight - child.offsetHeight;
  const margin = Math.max(0, spare / 5);
  const lowest = child.offsetTop - spare + margin;
  panel.scrollTop = Math.min(Math.max(panel.scrollTop, lowest), child.offsetTop - margin);
}

// Builds elements. Strings become text nodes, so a name can never be read as markup.

const SVG = "http://www.w3.org/2000/svg";

export function set(node, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === null || value === undefined || value === false) node.removeAttribute(name);
    else if (node.getAttribute(name) !== String(value)) node.setAttribute(name, value);
  }
  return node;
}

function filled(node, attributes, children) {
  set(node, attributes).append(...children.flat().filter(Boolean));
  return node;
}

export const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS(SVG, tag), attributes, children);

export const html = (tag, attributes = {}, ...children) => filled(document.createElement(tag), attributes, children);

export const at = (x, y) => `translate(${x.toFixed(1)} ${y.toFixed(1)})`;

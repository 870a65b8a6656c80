export function create(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export function money(amount) {
  return `$${amount.toFixed(2)}`;
}

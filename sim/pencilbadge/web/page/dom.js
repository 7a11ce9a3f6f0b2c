// Making elements. Text is only ever put in as text.

export const $ = (id) => document.getElementById(id);

export const stamp = (id) => $(id).content.firstElementChild.cloneNode(true);

export function tag(name, properties, ...children) {
  const element = Object.assign(document.createElement(name), properties);
  element.append(...children);
  return element;
}

export const download = (href, name) => tag("a", { href, download: name }).click();

// Something is wrong with what the user gave, and the message says what.
export class Refusal extends Error {}

export function byId<T extends HTMLElement = HTMLElement>(id: string): T {
  return document.getElementById(id) as T;
}

/** A new element. Strings among the children stay text. */
export function make<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  attributes: Record<string, string> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[K] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/** Changes a live region only if there is something new to say. */
export function say(id: string, text: string): void {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

export function button(
  text: string,
  action: () => void,
  attributes: Record<string, string> = {},
): HTMLButtonElement {
  const element = make("button", { type: "button", ...attributes }, text);
  element.onclick = action;
  return element;
}

/** Replaces an element's children. The keyboard's focus stays on the button with the same name. */
export function refill(id: string, children: (Node | string)[]): void {
  const [element, fragment] = [byId(id), new DocumentFragment()];
  const focused = element.contains(document.activeElement) && document.activeElement?.textContent;
  for (const child of children) fragment.append(child);
  element.replaceChildren(fragment);
  const buttons = focused ? [...element.querySelectorAll("button")] : [];
  const same = buttons.filter((it) => it.textContent === focused);
  (same.find((it) => it.ariaCurrent) ?? same[0])?.focus({ preventScroll: true });
}

/** Sets a field, unless that would only disturb someone who is typing in it. */
export function fill(id: string, value: unknown): void {
  const field = byId<HTMLInputElement>(id);
  if (field.value !== String(value ?? "")) field.value = String(value ?? "");
}

export function valueOf(id: string): string {
  return byId<HTMLInputElement>(id).value;
}

export function svg(
  tag: string,
  attributes: Record<string, string | number>,
  ...children: Node[]
): SVGElement {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

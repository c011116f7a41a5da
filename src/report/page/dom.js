// Builds elements. Strings always become text nodes or attribute values, never markup.

/** @typedef {Node | string | null | undefined | false} Child */
/** @typedef {Record<string, string | number | null | undefined>} Attributes */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== null && value !== undefined) element.setAttribute(name, String(value));
  }
  for (const child of children) if (child) element.append(child);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @param {Attributes} attributes
 * @param {() => void} action
 * @param {Child[]} children
 */
export function button(attributes, action, ...children) {
  const element = html("button", { type: "button", ...attributes }, ...children);
  element.addEventListener("click", action);
  return element;
}

/**
 * Marks one of the buttons as the chosen one, or none.
 * @param {HTMLElement[]} buttons
 * @param {number} chosen
 */
export function press(buttons, chosen) {
  buttons.forEach((one, index) => one.setAttribute("aria-pressed", String(index === chosen)));
}

/**
 * A row of buttons of which one is chosen: at the start, the first.
 * @param {string} label
 * @param {string[]} options
 * @param {(index: number) => void} choose
 */
export function choice(label, options, choose) {
  const pick = (/** @type {number} */ index) => {
    press(buttons, index);
    choose(index);
  };
  /** @type {HTMLElement[]} */
  const buttons = options.map((option, index) => button({}, () => pick(index), option));
  press(buttons, 0);
  return html("div", { class: "choice", role: "group", "aria-label": label }, ...buttons);
}

/**
 * Two lists, to choose which of more than two things a plot has across and up. Choosing the other
 * axis's swaps them.
 * @param {string[]} names
 * @param {(pair: number[]) => void} choose
 */
export function axisChooser(names, choose) {
  if (names.length < 3) return undefined;
  const pair = [0, 1];
  /** @type {HTMLSelectElement[]} */
  const lists = ["Across", "Up"].map((label, side) => {
    const options = names.map((name, value) => html("option", { value }, `${label}: ${name}`));
    const list = html("select", { "aria-label": label }, ...options);
    list.selectedIndex = side;
    list.addEventListener("change", () => {
      if (list.selectedIndex === pair[1 - side])
        lists[1 - side].selectedIndex = pair[1 - side] = pair[side];
      pair[side] = list.selectedIndex;
      choose([...pair]);
    });
    return list;
  });
  return html("div", { class: "toolbar" }, ...lists);
}

/**
 * A heading that ends in # marks a column of numbers. On a phone each row becomes a block, in which
 * each cell repeats its heading.
 * @param {string} label
 * @param {string[]} headings
 * @param {Child[][]} rows
 */
export function table(label, headings, rows) {
  const style = (/** @type {number} */ column) =>
    headings[column].endsWith("#") ? "number" : null;
  const names = headings.map((text) => text.replace(/#$/, ""));
  const head = names.map((name, i) => html("th", { scope: "col", class: style(i) }, name));
  const cell = (/** @type {Child} */ content, /** @type {number} */ i) =>
    html("td", { class: style(i), "data-heading": names[i] }, content);
  const body = rows.map((cells) => html("tr", {}, ...cells.map(cell)));
  return html(
    "div",
    { class: "card table", tabindex: 0, role: "region", "aria-label": label },
    html("table", {}, html("thead", {}, html("tr", {}, ...head)), html("tbody", {}, ...body)),
  );
}

/**
 * @param {boolean} good
 * @param {string} text
 */
export function badge(good, text) {
  return html("span", { class: good ? "badge good" : "badge bad" }, text);
}

/**
 * Terms with their values.
 * @param {string} style
 * @param {([string, Child] | false)[]} pairs
 */
export function facts(style, pairs) {
  const items = pairs.map(
    (pair) => pair && html("div", {}, html("dt", {}, pair[0]), html("dd", {}, pair[1])),
  );
  return html("dl", { class: style }, ...items);
}

/**
 * @param {string} id also its name in the menu
 * @param {string} title
 * @param {string} lead
 * @param {Child[]} children
 */
export function section(id, title, lead, ...children) {
  const opening = html("header", {}, html("h2", {}, title), html("p", {}, lead));
  return html("section", { id }, opening, ...children);
}

/**
 * Offers text as a file.
 * @param {string} name
 * @param {string} type
 * @param {string} text
 */
export function download(name, type, text) {
  const address = URL.createObjectURL(new Blob([text], { type }));
  html("a", { href: address, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
}

// The making of elements. Text from a game record only ever becomes a text node or an attribute.

/**
 * A string is a class. A function is a handler such as `onclick`, and `undefined` is left out.
 * @typedef {string | Record<string, string | number | boolean | undefined | ((event: Event) => void)>} Attributes
 * @typedef {Node | string | false | null | undefined} Child
 */

/** Every page has an `svg` element from the start. */
const SVG = document.querySelector('svg')?.namespaceURI ?? null
/** The handlers that `update` carries over. */
const HANDLERS = /** @type {const} */ (['onclick', 'onpointerenter', 'onpointerleave', 'onfocus', 'onblur'])

/**
 * @param {string} id
 * @returns {HTMLElement}
 */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id))
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {...Child} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, attributes, ...children) {
  return filled(document.createElement(tag), attributes, children)
}

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {...Child} children
 * @returns {SVGElement}
 */
export function shape(tag, attributes, ...children) {
  return filled(/** @type {SVGElement} */ (document.createElementNS(SVG, tag)), attributes, children)
}

/**
 * @template {Element} Made
 * @param {Made} made
 * @param {Attributes} attributes
 * @param {Child[]} children
 * @returns {Made}
 */
function filled(made, attributes, children) {
  const all = typeof attributes === 'string' ? {class: attributes || undefined} : attributes
  for (const [name, value] of Object.entries(all)) {
    if (typeof value === 'function') Object.assign(made, {[name]: value})
    else if (value !== undefined) made.setAttribute(name, `${value}`)
  }
  made.append(...nodesAmong(children))
  return made
}

/**
 * @param {Child[]} children
 * @returns {Node[]}
 */
function nodesAmong(children) {
  return children.flatMap(child => (!child ? [] : typeof child === 'string' ? new Text(child) : child))
}

/**
 * Gives `parent` these children. Elements that are there already are changed and not replaced, so
 * they keep the focus, their scroll position and a click that has begun.
 * @param {Element} parent
 * @param {...Child} children
 */
export function update(parent, ...children) {
  const [present, wanted] = [[...parent.childNodes], nodesAmong(children)]
  wanted.forEach((node, index) => {
    const old = present[index]
    if (!old) parent.append(node)
    else if (old.nodeName !== node.nodeName) old.replaceWith(node)
    else if (old instanceof Element && node instanceof Element) imitate(old, node)
    else if (old.nodeValue !== node.nodeValue) old.nodeValue = node.nodeValue
  })
  for (const old of present.slice(wanted.length)) old.remove()
}

/**
 * @param {Element} old
 * @param {Element} model
 */
function imitate(old, model) {
  for (const name of old.getAttributeNames()) if (!model.hasAttribute(name)) old.removeAttribute(name)
  for (const {name, value} of model.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value)
  for (const name of HANDLERS) {
    const handler = Reflect.get(model, name)
    if (Reflect.get(old, name) !== handler) Reflect.set(old, name, handler)
  }
  update(old, ...model.childNodes)
}

// Everything from the server goes in as text, never as HTML.

export const byId = (id) => document.getElementById(id)

/** Describes an element for `show`. Children are descriptions or text, and a `key` tells a list's items apart. */
export const tag = (name, attributes, ...children) => ({ name, attributes, children })

export const swatch = (colour) => tag('span', { class: 'swatch', style: `background: ${colour}` })

const described = new WeakMap()

/** Gives `parent` these children. What has not changed is not touched, so that it keeps its selection and its focus. */
export function show(parent, children) {
  const old = new Map([...parent.childNodes].map((node) => [described.get(node)?.identity ?? node, node]))
  const nodes = children.map((child, place) => {
    const identity = `${child.name} ${child.attributes?.key ?? place}`
    const node = old.get(identity) ?? (child.name ? document.createElement(child.name) : new Text())
    old.delete(identity)
    if (child.name) update(node, child, described.get(node)?.attributes ?? {})
    else if (node.data !== child) node.data = child
    described.set(node, { identity, attributes: child.attributes })
    return node
  })
  old.forEach((node) => node.remove())
  let next = parent.firstChild
  for (const node of nodes) {
    if (node === next) next = node.nextSibling
    else parent.insertBefore(node, next)
  }
}

function update(element, { attributes, children }, before) {
  for (const name of Object.keys({ ...before, ...attributes })) {
    if (name === 'key' || attributes[name] === before[name]) continue
    // The page's security policy refuses the attribute, and allows the property.
    if (name === 'style') element.style.cssText = attributes.style ?? ''
    else if (name in attributes) element.setAttribute(name, attributes[name])
    else element.removeAttribute(name)
  }
  show(element, children)
}

/** Clears a canvas, and returns a context that draws in CSS pixels, as sharply as the screen can. */
export function blank(canvas) {
  const [width, height] = [canvas.clientWidth, canvas.clientHeight]
  Object.assign(canvas, { width: Math.round(width * devicePixelRatio), height: Math.round(height * devicePixelRatio) })
  const context = canvas.getContext('2d')
  context.scale(devicePixelRatio, devicePixelRatio)
  return { context, width, height }
}

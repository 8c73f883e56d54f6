import nbt from 'prismarine-nbt'

/** A text component's pieces, each with the style that it inherits. */
export function spans(tag) {
  return flatten(nbt.simplify(tag), {})
}

export function plain(tag) {
  return spans(tag)
    .map((span) => span.text)
    .join('')
}

function flatten(component, inherited) {
  if (typeof component === 'string') return [{ ...inherited, text: component }]
  if (Array.isArray(component)) return component.flatMap((part) => flatten(part, inherited))
  // NBT lists hold one type, so the game wraps a bare string among compounds under an empty key.
  if ('' in component) return flatten(component[''], inherited)
  const { text, extra = [], ...own } = component
  const style = { ...inherited, ...own }
  return [{ ...style, text }, ...flatten(extra, style)]
}

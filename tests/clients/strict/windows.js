import { ok } from 'node:assert/strict'

const INVENTORY = 0
const INVENTORY_SLOTS = 46
const CARRIED_SLOTS = 36
/** Window types 0 to 5 are chests of one to six rows. */
const CHEST_TYPES = 6

/** The game throws on a slot that a window lacks. */
export class Windows {
  /** The latest revision, which a click quotes. */
  stateId = 0
  #sizes = new Map([[INVENTORY, INVENTORY_SLOTS]])

  on = {
    open_window: ({ windowId, inventoryType }) => {
      ok(windowId !== INVENTORY, "has the inventory's id")
      ok(
        inventoryType < CHEST_TYPES,
        `the size of window type ${inventoryType} is not known: add it to strict/windows.js`,
      )
      this.#sizes.set(windowId, 9 * (inventoryType + 1) + CARRIED_SLOTS)
    },
    window_items: ({ windowId, stateId, items }) => {
      this.stateId = stateId
      ok(items.length === this.#size(windowId), `${items.length} items come for ${this.#size(windowId)} slots`)
    },
    set_slot: ({ windowId, stateId, slot }) => {
      this.stateId = stateId
      ok(slot >= 0 && slot < this.#size(windowId), `window ${windowId} has no slot ${slot}`)
    },
    held_item_slot: ({ slot }) => ok(slot >= 0 && slot < 9, `the hotbar has no slot ${slot}`),
  }

  #size(windowId) {
    ok(this.#sizes.has(windowId), `window ${windowId} was never opened`)
    return this.#sizes.get(windowId)
  }
}

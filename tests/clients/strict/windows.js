import { ok } from 'node:assert/strict'

const INVENTORY = 0
const INVENTORY_SLOTS = 46
const AIR = 0
const CARRIED_SLOTS = 36
const FURNACE = 14
/** The slots of their own that windows have, by type: chests of one to six rows, a crafting table and a furnace. */
const OWN_SLOTS = { 0: 9, 1: 18, 2: 27, 3: 36, 4: 45, 5: 54, 12: 10, [FURNACE]: 3 }
const FURNACE_PROPERTIES = 4

/** The game throws on a slot or a property that a window lacks, and on a recipe that is out of shape. */
export class Windows {
  /** The latest revision, which a click quotes. */
  stateId = 0
  #sizes = new Map([[INVENTORY, INVENTORY_SLOTS]])
  #furnace

  on = {
    open_window: ({ windowId, inventoryType }) => {
      ok(windowId !== INVENTORY, "has the inventory's id")
      ok(
        inventoryType in OWN_SLOTS,
        `the size of window type ${inventoryType} is not known: add it to strict/windows.js`,
      )
      this.#sizes.set(windowId, OWN_SLOTS[inventoryType] + CARRIED_SLOTS)
      this.#furnace = inventoryType === FURNACE ? windowId : undefined
    },
    window_items: ({ windowId, stateId, items }) => {
      this.stateId = stateId
      ok(items.length === this.#size(windowId), `${items.length} items come for ${this.#size(windowId)} slots`)
    },
    set_slot: ({ windowId, stateId, slot }) => {
      this.stateId = stateId
      ok(slot >= 0 && slot < this.#size(windowId), `window ${windowId} has no slot ${slot}`)
    },
    craft_progress_bar: ({ windowId, property }) =>
      ok(windowId === this.#furnace && property < FURNACE_PROPERTIES, `window ${windowId} has no property ${property}`),
    recipe_book_add: ({ entries }) => {
      for (const { recipe } of entries) {
        checkDisplay(recipe.display)
        for (const { ids } of recipe.craftingRequirements ?? [])
          ok(!ids || (ids.length > 0 && !ids.includes(AIR)), `recipe ${recipe.displayId} needs nothing, or air`)
      }
    },
    craft_recipe_response: ({ recipeDisplay }) => checkDisplay(recipeDisplay),
    held_item_slot: ({ slot }) => ok(slot >= 0 && slot < 9, `the hotbar has no slot ${slot}`),
  }

  #size(windowId) {
    ok(this.#sizes.has(windowId), `window ${windowId} was never opened`)
    return this.#sizes.get(windowId)
  }
}

function checkDisplay({ type, data: { width, height, ingredients, result } }) {
  ok(type !== 'crafting_shaped' || ingredients.length === width * height, 'a pattern does not fill its rows')
  ok(result.type !== 'item_stack' || result.data.itemCount > 0, 'a recipe makes an empty stack')
}

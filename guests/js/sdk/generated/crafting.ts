// Made from wit/ by `cargo run -p mortar-ts-bindings`.
import type { Error } from './types'
import type { ItemStack } from './types'
import host from 'mortar:plugin/crafting@1.1.0'
import { imported } from '../boundary'
import * as wire from '../wire'
import * as shapes from './shapes'

/** Any one of these items. A name that starts with `#` is a tag, such as `#planks`. */
export type Ingredient = string[]

/** Ingredients in their places. It also counts mirrored, and anywhere in the grid. */
export interface Pattern {
  /** From 1 to 3. */
  width: number
  /** Row by row, in 1 to 3 rows. An empty list is an empty cell. */
  cells: Ingredient[]
}

/** How a recipe's ingredients go together. */
export type Method =
  /** In a grid, in this pattern. */
  | { tag: 'shaped', val: Pattern }
  /** From 1 to 9 of them, anywhere in a grid. */
  | { tag: 'shapeless', val: Ingredient[] }
  /** In a furnace. */
  | { tag: 'smelting', val: Ingredient }

/** One way to make something. */
export interface Recipe {
  /** What it takes. A bucket or a bottle that held an ingredient is left behind. */
  method: Method
  /** What it gives. */
  makes: ItemStack
}

/** Replaces this plugin's recipes, at most 8,192, or changes nothing if one is wrong. Where several fit, the plugin
 * with the fewest recipes wins, and then its first. They last until the plugin or the server stops, so set them in
 * `lifecycle.start`. */
export const setRecipes = imported<[recipes: Recipe[]], void>(host['setRecipes'], 'crafting.setRecipes', [['recipes', wire.list(shapes.craftingRecipe)]], wire.nothing)

/** Replaces the items that this plugin lets into a furnace's slot for fuel. They last as recipes do. */
export const setFuels = imported<[fuels: Ingredient], void>(host['setFuels'], 'crafting.setFuels', [['fuels', shapes.craftingIngredient]], wire.nothing)

/** What a furnace makes of an item, by any plugin's recipe. */
export const smelted = imported<[item: string], ItemStack | null>(host['smelted'], 'crafting.smelted', [['item', wire.string]], wire.option(shapes.typesItemStack))

# Changes to Minecraft's recipes. docs/survival.md describes each key. After an edit, type `survival reload`.
# An ingredient is an item, a tag such as `planks`, or a list of those to choose from.

# The bundled recipes for these items are taken out.
remove:
  # - tnt

recipes:
  # In a grid, in this shape. A dot is an empty cell.
  # - makes: cobweb
  #   shape: [S.S, .S., S.S]
  #   key: {S: string}

  # Anywhere in a grid. With `replace`, it takes the place of the bundled recipes for that item.
  # - makes: torch
  #   count: 8
  #   ingredients: [stick, [coal, charcoal]]
  #   replace: true

  # In a furnace.
  # - makes: leather
  #   smelt: rotten_flesh
  #   experience: 0.1

# How many ticks each burns for. An item takes 200, and 0 means that it is no fuel.
fuels:
  # paper: 50

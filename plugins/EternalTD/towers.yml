# Prices and effects of the towers. A key that is left out keeps the value shown here.
# `etd reload` applies changes to the games that start afterwards.

# The only tower that shoots.
basic_tower:
  cost: 10
  damage: 1
  rangeBlocks: 10
  secondsPerShot: 2
  upgradeDamageMultiplier: 2

barricade:
  cost: 3

# The rest are supports: each acts on the Basic Towers of the eight tiles around it.
# The figures are for one copy, and each upgrade counts as one more copy.
sugar_tower:
  cost: 20
  fireRatePercent: 25

spyglass_tower:
  cost: 20
  rangeBlocks: 3

# Shots hit everything in a strip of this width, out to the tower's range.
beam_generator:
  cost: 40
  widthBlocks: 2

# Enemies near the one that is hit take this share of the damage.
explosion_factory:
  cost: 40
  damagePercent: 50
  radiusBlocks: 2

ice_box:
  cost: 40
  slowPercent: 30
  maxSlowPercent: 70
  seconds: 2

# Each hit strips this share of the armour that the enemy started with.
armor_crusher:
  cost: 40
  armorPercent: 10

obsidian_quarry:
  cost: 20
  damagePercent: 50
  fireRatePercent: -15

gold_mine:
  cost: 100
  goldPerKill: 1

# Each hit burns for this share of its damage.
napalm_dispenser:
  cost: 40
  damagePercent: 50
  seconds: 3

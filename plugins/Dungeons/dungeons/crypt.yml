# A fixed dungeon: one template, with rooms drawn on it. Positions are the template's own, as [x, y, z] or
# [x, y, z, yaw]. docs/dungeons.md describes every key. After an edit, type `dungeon reload`.
name: '&5The Crypt'
description: Three chambers under a graveyard, and whoever sits in the last.
isolation: WORLD_PER_RUN
template: crypt
size: [31, 13, 92]
spawnPoint: [15, 1, 3, 0]

onStart:
  - title: '&5The Crypt'
    subtitle: Speak to the sexton before you go in

rooms:
  graveyard:
    from: [4, 1, 1]
    to: [26, 10, 16]
  nave:
    from: [7, 1, 18]
    to: [23, 9, 38]
    enterOnce: true
    onEnter:
      - message: '&7Stone grinds on stone. The lids are moving.'
      - sound: block.grindstone.use
        pitch: 0.5
  ossuary:
    vertices: [[11, 1, 44], [19, 1, 44], [24, 1, 49], [24, 1, 57], [19, 10, 62], [11, 1, 62], [6, 1, 57], [6, 1, 49]]
    onCleared:
      - fill: air
        from: [14, 1, 65]
        to: [16, 4, 65]
      - sound: block.iron_door.open
      - message: '&7The gate to the tomb swings open.'
  tomb:
    from: [4, 1, 68]
    to: [26, 11, 90]
    enterOnce: true
    onEnter:
      - title: '&4The Tomb'
        subtitle: Its master is awake

mobs:
  mourners:
    room: nave
    positions: [[13, 1, 30], [17, 1, 34]]
    entityType: ZOMBIE
    name: '&2Mourner'
    count: 1
    perExtraPlayer: 1
    maxCount: 4
    spread: 2
    attributes: {maxHealth: 14}
    onCleared:
      - clearRoom: nave
      - message: '&7The nave is quiet again.'
  restless:
    room: ossuary
    positions: [[10, 1, 53], [20, 1, 53]]
    entityType: ZOMBIE
    spread: 2
    maxSimultaneous: 4
    attributes: {maxHealth: 10}
    waves:
      - count: 1
        perExtraPlayer: 1
        onWaveStart:
          - title: '&cThe bones stir'
      - count: 1
        perExtraPlayer: 0.5
        entityType: SKELETON
        delayTicks: 60
      - count: 2
        perExtraPlayer: 1
        entityType: SILVERFISH
        start: AFTER_DELAY
        delayTicks: 200
    onWaveCleared:
      - message: '&7Wave {wave} of 3 is down.'
    onCleared:
      - lootChest: offerings
        triggerSound: block.chest.open
        particleEffect: happy_villager
        broadcastMessage: '&6A chest rises from the bones.'
      - clearRoom: ossuary
  master:
    room: tomb
    positions: [15, 1, 83]
    # A boss of the phase-bosses plugin. Without that plugin, the rest of this entry describes who stands in.
    boss: phase_1_boss.yml
    bossLevel: 1
    entityType: WITHER_SKELETON
    name: '&4Master of the Crypt'
    attributes: {maxHealth: 60, attackDamage: 5, scale: 1.2}
    equipment:
      head: golden_helmet
      mainHand: {item: golden_sword, name: '&6Sceptre of the Crypt', dropChance: 100}
    dropExperience: true
    onCleared:
      - lootChest: hoard
        triggerSound: ui.toast.challenge_complete
        particleEffect: totem_of_undying
      - clearRoom: tomb
      - complete

npcs:
  sexton:
    definition: gravedigger
    spawnLocation: [13, 1, 7, 225]

chests:
  tools:
    name: The sexton's spares
    npcAnchor: sexton
    lootTable:
      - {item: stone_sword, amount: 4}
      - {item: leather_chestplate, amount: 4}
      - {item: shield, amount: 2}
  offerings:
    location: [18, 1, 60, 180]
    manualMode: true
    lootTable:
      - iron_sword
      - iron_chestplate
      - {item: iron_helmet, dropChance: 50}
      - {item: golden_apple, amount: 1-2}
      - {item: bone, amount: 3-9}
  hoard:
    location: [15, 1, 85, 180]
    manualMode: true
    lootTable:
      - {item: diamond, amount: 1-3}
      - {item: gold_ingot, amount: 6-14}
      - {item: diamond_sword, name: '&bLast Rites', lore: ['&7It was buried with him for a reason.'], dropChance: 35}

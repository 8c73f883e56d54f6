# A generated dungeon: each run joins these rooms anew, door to door. Positions are each template's own.
# A door is the bottom middle block of an opening in an outer wall. `dungeon enter catacombs 7` repeats seed 7.
name: '&6The Catacombs'
description: Never the same way twice. Find the bone throne.
isolation: SHARED_WORLD_SLOTS
generator:
  minRooms: 8
  maxRooms: 12

onStart:
  - title: '&6The Catacombs'
    subtitle: Find the bone throne

rooms:
  well:
    role: START
    template: catacombs/well
    size: [11, 10, 11]
    spawnPoint: [5, 1, 5, 0]
    doors: [[5, 1, 0], [10, 1, 5], [5, 1, 10], [0, 1, 5]]
    markers:
      - {type: NPC, npc: guide, at: [2, 1, 8, 225]}
  gallery:
    template: catacombs/gallery
    size: [9, 7, 17]
    weight: 5
    doors: [[4, 1, 0], [4, 1, 16]]
    markers:
      - {type: MOB, mob: interred, at: [4, 1, 6]}
      - {type: MOB, mob: interred, at: [4, 1, 10]}
  crossing:
    template: catacombs/crossing
    size: [11, 8, 11]
    weight: 3
    doors: [[5, 1, 0], [10, 1, 5], [5, 1, 10], [0, 1, 5]]
    markers:
      - {type: MOB, mob: watchers, at: [5, 1, 5]}
  nest:
    template: catacombs/nest
    size: [11, 7, 11]
    weight: 3
    doors: [[5, 1, 0], [10, 1, 5]]
    markers:
      - {type: MOB, mob: spiders, at: [5, 1, 6]}
  cistern:
    template: catacombs/cistern
    size: [15, 9, 15]
    weight: 2
    maxUses: 2
    doors: [[7, 1, 0], [14, 1, 7], [0, 1, 7]]
    markers:
      - {type: MOB, mob: ooze, at: [7, 1, 7]}
  cell:
    template: catacombs/cell
    size: [9, 7, 9]
    maxUses: 1
    doors: [[4, 1, 0]]
    markers:
      - {type: NPC, npc: hermit, at: [4, 1, 6, 180]}
  reliquary:
    template: catacombs/reliquary
    size: [9, 7, 11]
    weight: 2
    maxUses: 2
    doors: [[4, 1, 0]]
    markers:
      - {type: CHEST, chest: relics, at: [4, 1, 9, 180]}
  bone_throne:
    role: END
    template: catacombs/bone_throne
    size: [19, 11, 21]
    doors: [[9, 1, 0]]
    enterOnce: true
    onEnter:
      - title: '&cThe Bone Throne'
    markers:
      - {type: MOB, mob: court, at: [9, 1, 12]}
      - {type: CHEST, chest: tribute, at: [9, 1, 14, 180]}

mobs:
  interred:
    entityType: HUSK
    name: '&eInterred'
    perExtraPlayer: 0.5
    spread: 1
    randomizeData: true
    attributes: {maxHealth: 12}
  watchers:
    entityType: SKELETON
    perExtraPlayer: 0.5
    spread: 2
    attributes: {maxHealth: 12}
  spiders:
    entityType: CAVE_SPIDER
    count: 2
    perExtraPlayer: 1
    maxCount: 6
    spread: 2
  ooze:
    entityType: SLIME
    perExtraPlayer: 0.5
    attributes: {scale: 2}
  court:
    entityType: SKELETON
    name: '&fCourtier'
    spread: 4
    playerCountSource: RUN_MEMBERS
    equipment: {head: chainmail_helmet}
    waves:
      - {count: 2, perExtraPlayer: 1}
      - count: 1
        entityType: EVOKER
        delayTicks: 60
        onWaveStart:
          - message: '&7The last of the court rises, and starts to chant.'
    onCleared:
      - lootChest: tribute
        triggerSound: ui.toast.challenge_complete
        particleEffect: soul
      - clearRoom: bone_throne
      - complete

npcDefinitions:
  hermit:
    entityType: WANDERING_TRADER
    name: '&aHermit'
    onClick:
      - message: '&aHermit:&r The throne is as far from the well as can be. Take these, {player}.'

npcs:
  guide:
    definition: gravedigger
  hermit:
    definition: hermit

chests:
  tools:
    name: The sexton's spares
    npcAnchor: guide
    lootTable:
      - {item: iron_sword, amount: 4}
      - {item: chainmail_chestplate, amount: 4}
      - {item: shield, amount: 2}
  remedies:
    name: The hermit's shelf
    npcAnchor: hermit
    lootTable:
      - {item: golden_apple, amount: 1-3}
  relics:
    lootTable:
      - {item: gold_nugget, amount: 4-16}
      - {item: emerald, amount: 1-3, dropChance: 60}
      - {item: iron_leggings, dropChance: 40}
  tribute:
    manualMode: true
    lootTable:
      - {item: emerald, amount: 6-12}
      - {item: diamond, amount: 1-2, dropChance: 75}
      - {item: skeleton_skull, name: '&fA former king'}

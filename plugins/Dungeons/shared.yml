# Entries for more than one dungeon: npcDefinitions, npcs, groups, mobs, chests and events, written as in a dungeon's
# own file. `allowedDungeonIds` on an NPC, and `dungeonInstance` on the others, keep one to the dungeons named.
npcDefinitions:
  gravedigger:
    entityType: VILLAGER
    name: '&eSexton'
    equipment: {mainHand: iron_shovel}
    onClick:
      - message: '&eSexton:&r I buried them once, {player}. Take what you need, and see that they stay down.'
      - sound: entity.villager.ambient

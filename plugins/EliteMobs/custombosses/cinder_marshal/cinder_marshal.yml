# A regional boss with a mount and an arena. Stand on open ground and type: em place boss cinder_marshal.yml
isEnabled: true
name: $bossLevel &6The Cinder Marshal
bossType: BOSS
entityType: WITHER_SKELETON
level: 20
healthMultiplier: 6
followDistance: 30
helmet: GOLDEN_HELMET
chestplate: GOLDEN_CHESTPLATE
mainHand: GOLDEN_SWORD
mountedEntity: cinder_charger.yml
powers:
- attack_fire.yml
- invulnerability_fire.yml
phases:
- cinder_marshal_on_foot.yml:0.5
# These hold for every phase. The cooldown is in minutes.
isRegionalBoss: true
leashRadius: 24
spawnCooldown: 5
# To have him there whenever the server runs, list his places:
# spawnLocations:
# - world,100,64,100,0,0
spawnMessage: '&6A ring of beacons flares. The Cinder Marshal holds the field.'
locationMessage: '$name&r is $distance blocks away'
uniqueLootList:
- material=GOLD_INGOT:amount=3
# The arena: sixteen beacons, by their offsets from the spawn point.
onSpawnBlockStates:
- -10,0,0/minecraft:polished_blackstone_bricks
- -10,1,0/minecraft:shroomlight
- -9,0,-4/minecraft:polished_blackstone_bricks
- -9,1,-4/minecraft:shroomlight
- -9,0,4/minecraft:polished_blackstone_bricks
- -9,1,4/minecraft:shroomlight
- -7,0,-7/minecraft:polished_blackstone_bricks
- -7,1,-7/minecraft:shroomlight
- -7,0,7/minecraft:polished_blackstone_bricks
- -7,1,7/minecraft:shroomlight
- -4,0,-9/minecraft:polished_blackstone_bricks
- -4,1,-9/minecraft:shroomlight
- -4,0,9/minecraft:polished_blackstone_bricks
- -4,1,9/minecraft:shroomlight
- 0,0,-10/minecraft:polished_blackstone_bricks
- 0,1,-10/minecraft:shroomlight
- 0,0,10/minecraft:polished_blackstone_bricks
- 0,1,10/minecraft:shroomlight
- 4,0,-9/minecraft:polished_blackstone_bricks
- 4,1,-9/minecraft:shroomlight
- 4,0,9/minecraft:polished_blackstone_bricks
- 4,1,9/minecraft:shroomlight
- 7,0,-7/minecraft:polished_blackstone_bricks
- 7,1,-7/minecraft:shroomlight
- 7,0,7/minecraft:polished_blackstone_bricks
- 7,1,7/minecraft:shroomlight
- 9,0,-4/minecraft:polished_blackstone_bricks
- 9,1,-4/minecraft:shroomlight
- 9,0,4/minecraft:polished_blackstone_bricks
- 9,1,4/minecraft:shroomlight
- 10,0,0/minecraft:polished_blackstone_bricks
- 10,1,0/minecraft:shroomlight
onRemoveBlockStates:
- -10,1,0/minecraft:air
- -9,1,-4/minecraft:air
- -9,1,4/minecraft:air
- -7,1,-7/minecraft:air
- -7,1,7/minecraft:air
- -4,1,-9/minecraft:air
- -4,1,9/minecraft:air
- 0,1,-10/minecraft:air
- 0,1,10/minecraft:air
- 4,1,-9/minecraft:air
- 4,1,9/minecraft:air
- 7,1,-7/minecraft:air
- 7,1,7/minecraft:air
- 9,1,-4/minecraft:air
- 9,1,4/minecraft:air
- 10,1,0/minecraft:air

isEnabled: true
name: $bossLevel &cThe Cinder Marshal, Unhorsed
bossType: BOSS
entityType: WITHER_SKELETON
level: 20
healthMultiplier: 6
damageMultiplier: 1.25
followDistance: 30
chestplate: GOLDEN_CHESTPLATE
mainHand: GOLDEN_AXE
offHand: SHIELD
powers:
- attack_push.yml
- attack_lightning.yml
- invulnerability_fire.yml
- summonType: ON_COMBAT_ENTER
  filename: cinder_squire.yml
  location: 6,0,0
- summonType: ON_COMBAT_ENTER
  filename: cinder_squire.yml
  location: -6,0,0
trails:
- FLAME
spawnMessage: '&cThe Marshal leaps from the saddle and calls for his squires.'
onDamagedMessages:
- '&cHold the line!'
- '&cIs that your best?'
deathMessage: '&6The beacons go dark. The field belongs to $players.'
uniqueLootList:
- marshals_axe.yml:1
- currencyAmount=24
# The beacons burn blue in this phase, and go out when it ends.
onSpawnBlockStates:
- -10,1,0/minecraft:soul_lantern
- -9,1,-4/minecraft:soul_lantern
- -9,1,4/minecraft:soul_lantern
- -7,1,-7/minecraft:soul_lantern
- -7,1,7/minecraft:soul_lantern
- -4,1,-9/minecraft:soul_lantern
- -4,1,9/minecraft:soul_lantern
- 0,1,-10/minecraft:soul_lantern
- 0,1,10/minecraft:soul_lantern
- 4,1,-9/minecraft:soul_lantern
- 4,1,9/minecraft:soul_lantern
- 7,1,-7/minecraft:soul_lantern
- 7,1,7/minecraft:soul_lantern
- 9,1,-4/minecraft:soul_lantern
- 9,1,4/minecraft:soul_lantern
- 10,1,0/minecraft:soul_lantern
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

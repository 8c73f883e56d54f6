# Millbrook Orchard: 25 waves, with a boss on every fifth.
#
# An entry is wave=N:entityType=MOB, then any of amount=, healthMultiplier= and the flags
# resist, fast, treasure, boss, horde and air. `etd preview orchard_waves 12` shows what one comes to.
isEnabled: true
baseMobAmount: 20
waveEntities:
- wave=1:entityType=RABBIT:amount=10
- wave=2:entityType=ZOMBIE:amount=14
- wave=3:entityType=FOX:amount=12:fast
- wave=4:entityType=SILVERFISH:amount=12:horde
- wave=5:entityType=HOGLIN:boss
- wave=5:entityType=PIG:amount=8:treasure
- wave=6:entityType=SKELETON
- wave=7:entityType=BEE:amount=14:air
- wave=8:entityType=ZOMBIE_VILLAGER:resist
- wave=9:entityType=WOLF:amount=16:fast
- wave=10:entityType=IRON_GOLEM:boss:healthMultiplier=0.6
- wave=10:entityType=ZOMBIE:amount=12
- wave=11:entityType=SPIDER:horde
- wave=12:entityType=WANDERING_TRADER:treasure
- wave=13:entityType=PHANTOM:air
- wave=14:entityType=PILLAGER:amount=12:healthMultiplier=1.3
- wave=14:entityType=WOLF:amount=8:fast
- wave=15:entityType=RAVAGER:boss:healthMultiplier=0.7
- wave=15:entityType=PILLAGER:amount=12
- wave=16:entityType=BOGGED:resist:healthMultiplier=1.2
- wave=17:entityType=SLIME:horde:healthMultiplier=0.8
- wave=18:entityType=WITCH:amount=12:treasure:healthMultiplier=1.4
- wave=18:entityType=VEX:amount=8:air:fast
- wave=19:entityType=VINDICATOR:fast
- wave=20:entityType=EVOKER:boss:healthMultiplier=0.4
- wave=20:entityType=VINDICATOR:amount=8
- wave=21:entityType=CREEPER
- wave=22:entityType=PHANTOM:air:horde:healthMultiplier=1.5
- wave=23:entityType=CAVE_SPIDER:fast:healthMultiplier=1.4
- wave=24:entityType=CREAKING:resist:healthMultiplier=1.7
- wave=25:entityType=RAVAGER:boss:resist:healthMultiplier=1.2
- wave=25:entityType=PILLAGER:amount=16:healthMultiplier=1.5
prewaveMessages:
- wave: 1
  message:
  - '&aTwo walls of Basic Towers, open at opposite ends, make the raiders cross the orchard three times.'
- wave: 7
  message:
  - '&eBees fly straight to the barn, so keep towers near that line.'
- wave: 10
  message:
  - '&eFrom now on enemies wear armour, which blunts weak hits. Upgrade.'
- wave: 20
  message:
  - '&6From now on, whatever dies on foot splits into smaller creatures.'
waveMessages:
- wave: 25
  message:
  - '&cThe last of the raid is at the gate. Hold the barn!'

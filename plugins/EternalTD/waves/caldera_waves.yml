# Cinder Caldera: 30 waves from two portals, then sudden death until the gate falls.
#
# An entry is wave=N:entityType=MOB, then any of amount=, healthMultiplier= and the flags
# resist, fast, treasure, boss, horde and air. `etd preview caldera_waves 12` shows what one comes to.
isEnabled: true
baseMobAmount: 20
waveEntities:
- wave=1:entityType=MAGMA_CUBE:amount=12
- wave=2:entityType=ZOMBIFIED_PIGLIN:amount=16
- wave=3:entityType=STRIDER:amount=14:fast
- wave=4:entityType=PIGLIN:amount=14:treasure
- wave=5:entityType=HOGLIN:boss
- wave=5:entityType=PIGLIN:amount=10
- wave=6:entityType=ENDERMITE:amount=16:horde
- wave=7:entityType=BLAZE:amount=14:air
- wave=8:entityType=WITHER_SKELETON:resist
- wave=9:entityType=ZOGLIN:amount=16:fast
- wave=10:entityType=PIGLIN_BRUTE:boss:healthMultiplier=0.7
- wave=10:entityType=PIGLIN:amount=12:treasure
- wave=11:entityType=MAGMA_CUBE:horde:healthMultiplier=1.2
- wave=12:entityType=SKELETON:amount=14:healthMultiplier=1.3
- wave=12:entityType=BLAZE:amount=8:air
- wave=13:entityType=ENDERMAN:fast:healthMultiplier=1.1
- wave=14:entityType=PIGLIN:treasure:healthMultiplier=1.3
- wave=15:entityType=GHAST:boss:air
- wave=15:entityType=BLAZE:amount=12:air
- wave=16:entityType=WITHER_SKELETON:resist:healthMultiplier=1.4
- wave=17:entityType=SILVERFISH:horde:fast:healthMultiplier=0.8
- wave=18:entityType=HOGLIN:treasure:healthMultiplier=1.5
- wave=19:entityType=ZOGLIN:amount=12:fast:healthMultiplier=1.2
- wave=19:entityType=VEX:amount=8:air:fast
- wave=20:entityType=RAVAGER:boss:healthMultiplier=0.5
- wave=20:entityType=PIGLIN_BRUTE:amount=10
- wave=21:entityType=HUSK:healthMultiplier=1.1
- wave=22:entityType=PHANTOM:air:horde:healthMultiplier=1.5
- wave=23:entityType=CAVE_SPIDER:fast:healthMultiplier=1.4
- wave=24:entityType=PIGLIN:treasure:healthMultiplier=1.7
- wave=25:entityType=WARDEN:boss:resist:healthMultiplier=1.5
- wave=25:entityType=WITHER_SKELETON:amount=12:healthMultiplier=1.5
- wave=26:entityType=MAGMA_CUBE:horde:healthMultiplier=1.8
- wave=27:entityType=BLAZE:air:fast:healthMultiplier=1.6
- wave=28:entityType=ENDERMAN:fast:resist:healthMultiplier=1.7
- wave=29:entityType=PIGLIN_BRUTE:treasure:healthMultiplier=2.2
- wave=30:entityType=WITHER:boss:healthMultiplier=1.8
- wave=30:entityType=WITHER_SKELETON:amount=16:healthMultiplier=1.8
# These come round in order, for ever, at the strength of the wave number on display.
suddenDeathWaveEntities:
- wave=1:entityType=WITHER_SKELETON:resist:healthMultiplier=3
- wave=2:entityType=ZOGLIN:fast:horde:healthMultiplier=3
- wave=3:entityType=GHAST:air:healthMultiplier=3
- wave=4:entityType=WARDEN:boss:fast:healthMultiplier=3
- wave=4:entityType=PIGLIN_BRUTE:amount=12:healthMultiplier=3
prewaveMessages:
- wave: 1
  message:
  - '&aEach enemy picks one of the two portals. Steer both streams into one maze.'
- wave: 7
  message:
  - '&eBlazes fly straight from the portals to the gate, so keep towers near those lines.'
- wave: 10
  message:
  - '&eFrom now on enemies wear armour, which blunts weak hits. Upgrade.'
- wave: 20
  message:
  - '&6From now on, whatever dies on foot splits into smaller creatures.'
waveMessages:
- wave: 30
  message:
  - '&cThe mountain has emptied itself. What comes after this does not stop.'

isEnabled: true
name: $reinforcementLevel &7Cinder Squire
bossType: REINFORCEMENT
entityType: ZOMBIFIED_PIGLIN
level: 10
healthMultiplier: 0.7
damageMultiplier: 0.4
mainHand: GOLDEN_SWORD

# docs/phase-bosses.md describes every key of this folder.

# The level of a boss whose file says `level: dynamic`, or has no level.
defaultLevel: 10

# When true, a lethal hit moves a boss to its next phase instead of killing it.
oneShotProtection: false

# The bosses that any player may fight in an arena, with `em arena`. They get their loot too. [] closes the arena.
arenaBosses: [phase_1_boss.yml, cinder_marshal.yml]

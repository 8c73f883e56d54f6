# What a boss always has, and what its death leaves.

--- # invulnerability_fire small_flame
Start:
  Events: [EliteMobSpawnEvent]
  Actions:
  - {action: POTION_EFFECT, potionEffectType: fire_resistance, amplifier: 0, duration: 4294967295, Target: SELF}

--- # invisibility ash
Start:
  Events: [EliteMobSpawnEvent]
  Actions:
  - {action: POTION_EFFECT, potionEffectType: invisibility, amplifier: 0, duration: 4294967295, Target: SELF}

--- # moonwalk item_slime
Start:
  Events: [EliteMobSpawnEvent]
  Actions:
  - {action: POTION_EFFECT, potionEffectType: jump_boost, amplifier: 3, duration: 4294967295, Target: SELF}

--- # movement_speed cloud
Start:
  Events: [EliteMobSpawnEvent]
  Actions:
  - {action: POTION_EFFECT, potionEffectType: speed, amplifier: 1, duration: 100000, Target: SELF}

--- # frost_walker snowflake
Start:
  Events: [EliteMobSpawnEvent]
  Actions:
  - {action: FROST_BOOTS}

--- # invulnerability_knockback ash
Start:
  Events: [EliteMobDamagedEvent]
  Actions:
  - {action: PUSH, atOnce: true}
  - {action: PUSH}

--- # invulnerability_arrow enchanted_hit
Start:
  Events: [EliteMobDamagedEvent]
  Gate: {causes: [arrow, thrown, trident]}
  Actions:
  - {action: CANCEL_DAMAGE}

--- # invulnerability_fall_damage white_ash
Start:
  Events: [EliteMobDamagedEvent]
  Gate: {causes: [fall]}
  Actions:
  - {action: CANCEL_DAMAGE}

--- # invulnerability_fireworks firework
Start:
  Events: [EliteMobDamagedEvent]
  Gate: {causes: [fireworks]}
  Actions:
  - {action: CANCEL_DAMAGE}

--- # corpse soul
Start:
  Events: [EliteMobDeathEvent]
  Actions:
  - action: PLACE_BLOCK
    material: bone_block
    duration: 2400
    Target: SELF
    Conditions: {locationIsAir: true, Target: ACTION_TARGET}

--- # bonus_loot happy_villager
Start:
  Events: [EliteMobDeathEvent]
  Actions:
  - {action: ROLL_LOOT, amount: 1}

--- # hyper_loot happy_villager
Start:
  Events: [EliteMobDeathEvent]
  Actions:
  - {action: ROLL_LOOT, amount: 10}

--- # bonus_coins wax_on
Start:
  Events: [EliteMobDeathEvent]
  Actions:
  - {action: COINS}

--- # implosion portal
Start:
  Events: [EliteMobDeathEvent]
  Actions:
  - action: SPAWN_PARTICLE
    particles: [{particle: portal, amount: 60, x: 2, y: 2, z: 2}]
    Target: SELF
    repeatEvery: 5
    times: 12
  - action: PUSH
    wait: 60
    atOnce: true
    Target: {targetType: NEARBY_LIVING, range: 10}
    RelativeVector: {SourceTarget: ACTION_TARGET, DestinationTarget: SELF, normalize: true}

# Powers that move the boss, shield it, or sweep the ground around it.

--- # shield_wall wax_off
Start:
  Events: [EliteMobDamagedByPlayerEvent]
  Gate: {cooldownUnit: 20}
  Conditions: {randomChance: 0.1}
  Cooldowns: {local: 1200, global: 140}
  Actions:
  - {action: RAISE_SHIELDS}

--- # ground_pound dust_plume
Start:
  Events: [EliteMobDamagedByPlayerEvent]
  Conditions: {randomChance: 0.1}
  Cooldowns: {local: 0, global: 200}
  Actions:
  - {action: PUSH, vValue: '0,1.5,0', atOnce: true}
  - {action: AWAIT_LANDING, wait: 2, repeatEvery: 1, times: 98, then: [Slam]}
Slam:
  Actions:
  - action: SPAWN_PARTICLE
    particles: [{particle: explosion, amount: 12, x: 2, y: 2, z: 2}]
    Target: SELF
  - {action: PLAY_SOUND, sValue: entity.generic.explode, volume: 2}
  - action: PUSH
    atOnce: true
    Target: {targetType: NEARBY_FOES, range: 10}
    RelativeVector:
      {SourceTarget: SELF, DestinationTarget: ACTION_TARGET, flat: true, multiplier: 2, offset: '0,1.5,0'}
  - {action: POTION_EFFECT, potionEffectType: slowness, amplifier: 2, duration: 60, Target: {targetType: NEARBY_FOES, range: 10}}

--- # zombie_bloat totem_of_undying
Start:
  Events: [EliteMobDamagedByPlayerEvent]
  Conditions: {randomChance: 0.2}
  Cooldowns: {local: 200, global: 0}
  Actions:
  - action: SPAWN_PARTICLE
    particles: [{particle: totem_of_undying, amount: 20, x: 1, y: 1, z: 1}]
    Target: SELF
    repeatEvery: 2
    times: 20
  - {action: SET_MOB_AI, bValue: false, duration: 30, wait: 20}
  - {action: SUMMON_ENTITY, sValue: giant, wait: 40, duration: 10}
  - action: PUSH
    wait: 40
    atOnce: true
    Target: {targetType: NEARBY_LIVING, range: 4, reachUp: 15}
    RelativeVector:
      {SourceTarget: SELF, DestinationTarget: ACTION_TARGET, flat: true, multiplier: 2, offset: '0,1,0'}

--- # skeleton_pillar note
Start:
  Events: [EliteMobDamagedByPlayerEvent]
  Conditions: {randomChance: 0.2}
  Cooldowns: {local: 540, global: 0}
  Actions:
  - {action: SET_MOB_AI, bValue: false, duration: 140}
  - action: SPAWN_PARTICLE
    particles: [{particle: large_smoke, amount: 30, x: 3, y: 1, z: 3}]
    Target: SELF
    repeatEvery: 5
    times: 4
  - {action: PILLARS, wait: 20, repeatEvery: 1, times: 120}

--- # photon_ray end_rod
Start:
  Gate: {every: 5, needs: [AI, FREE], cooldownUnit: 20}
  Cooldowns: {local: 1200, global: 400}
  Actions:
  - {action: PICK, Target: {targetType: NEARBY_FOES, range: 60}, then: [Beam]}
Beam:
  Actions:
  - {action: SET_MOB_AI, bValue: false, duration: 62}
  - {action: HARMLESS_RAY, Target: {targetType: DIRECT_TARGET, track: false}, repeatEvery: 2, times: 5}
  - {action: RUN_SCRIPT, scripts: [Aim], repeatEvery: 2, times: 26}
Aim:
  Actions:
  - {action: PHOTON_RAY, Target: {targetType: DIRECT_TARGET, track: false}, wait: 10}

--- # spirit_walk soul
Start:
  Events: [EliteMobDamagedEvent]
  Gate: {nth: 9, otherCauses: [in_fire, on_fire, magic, wither, thorns, sweep, drown, in_wall]}
  Actions:
  - {action: FIND_FLOOR, then: [Glide]}
Escape:
  Events: [EliteMobDamagedEvent]
  Gate: {causes: [drown, in_wall]}
  Actions:
  - {action: FIND_FLOOR, then: [Glide]}
Glide:
  Actions:
  - {action: GLIDE, Target: LANDING_LOCATION, repeatEvery: 1, times: 200}

--- # channel_healing heart
Start:
  Gate: {every: 40, needs: [AI], cooldownUnit: 20}
  Cooldowns: {local: 20, global: 0}
  Actions:
  - {action: FIND_PATIENT, Target: {targetType: NEARBY_ELITES, range: 20}, then: [Tend]}
Tend:
  Actions:
  - {action: TEND, Target: DIRECT_TARGET, wait: 2, repeatEvery: 2}

--- # taunt note
Start:
  Events: [EliteMobTargetPlayerEvent]
  Actions:
  - action: SAY
    key: onTarget
    lines: ['There you are.', 'You will do.', 'Stay where you stand.']
Hitting:
  Events: [PlayerDamagedByEliteMobEvent]
  Actions:
  - action: SAY
    key: onDamage
    lines: ['Too slow.', 'That one was free.', 'Mind your guard.']
Hit:
  Events: [EliteMobDamagedByPlayerEvent]
  Gate: {otherCauses: [arrow, thrown, trident]}
  Actions:
  - action: SAY
    key: onDamaged
    lines: ['Is that all?', 'A lucky swing.', 'Again, if you dare.']
Shot:
  Events: [EliteMobDamagedByPlayerEvent]
  Gate: {causes: [arrow, thrown, trident]}
  Actions:
  - action: SAY
    key: onDamagedByBow
    lines: ['Come closer.', 'Twigs and feathers.', 'Hiding, are we?']
Dying:
  Events: [EliteMobDeathEvent]
  Actions:
  - action: SAY
    key: onDeath
    lines: ['Well struck.', 'This is not the end.', 'So be it.']

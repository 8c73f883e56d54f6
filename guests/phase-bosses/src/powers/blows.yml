# What a boss's blow does to a player.

--- # attack_blinding squid_ink
Start:
  Events: [PlayerDamagedByEliteMobEvent]
  Actions:
  - {action: POTION_EFFECT, potionEffectType: blindness, amplifier: 0, duration: 60, Target: DIRECT_TARGET}

--- # attack_confusing witch
Start:
  Events: [PlayerDamagedByEliteMobEvent]
  Actions:
  - {action: POTION_EFFECT, potionEffectType: nausea, amplifier: 0, duration: 60, Target: DIRECT_TARGET}

--- # attack_gravity end_rod
Start:
  Events: [PlayerDamagedByEliteMobEvent]
  Actions:
  - {action: POTION_EFFECT, potionEffectType: levitation, amplifier: 0, duration: 100, Target: DIRECT_TARGET}

--- # attack_poison item_slime
Start:
  Events: [PlayerDamagedByEliteMobEvent]
  Actions:
  - {action: POTION_EFFECT, potionEffectType: poison, amplifier: 0, duration: 60, Target: DIRECT_TARGET}

--- # attack_weakness mycelium
Start:
  Events: [PlayerDamagedByEliteMobEvent]
  Actions:
  - {action: POTION_EFFECT, potionEffectType: weakness, amplifier: 0, duration: 60, Target: DIRECT_TARGET}

--- # attack_wither smoke
Start:
  Events: [PlayerDamagedByEliteMobEvent]
  Actions:
  - {action: POTION_EFFECT, potionEffectType: wither, amplifier: 0, duration: 60, Target: DIRECT_TARGET}

--- # attack_fire flame
Start:
  Events: [PlayerDamagedByEliteMobEvent]
  Actions:
  - {action: SET_ON_FIRE, duration: 60, Target: DIRECT_TARGET}

--- # attack_push small_gust
Start:
  Events: [PlayerDamagedByEliteMobEvent]
  Cooldowns: {local: 0, global: 200}
  Actions:
  # Off the ground, or its grip would swallow the push.
  - action: PUSH
    atOnce: true
    Target: DIRECT_TARGET
    RelativeVector:
      {SourceTarget: SELF, DestinationTarget: ACTION_TARGET, flat: true, multiplier: 3, offset: '0,0.25,0'}

--- # attack_vacuum reverse_portal
Start:
  Events: [PlayerDamagedByEliteMobEvent]
  Actions:
  - action: PUSH
    atOnce: true
    Target: DIRECT_TARGET
    RelativeVector:
      {SourceTarget: SELF, DestinationTarget: ACTION_TARGET, flat: true, multiplier: -1, offset: '0,0.25,0'}

--- # attack_freeze snowflake
Start:
  Events: [PlayerDamagedByEliteMobEvent]
  Cooldowns: {local: 300, global: 60}
  Actions:
  - {action: POTION_EFFECT, potionEffectType: slowness, amplifier: 5, duration: 60, Target: DIRECT_TARGET}
  - action: PLACE_BLOCK
    material: packed_ice
    duration: 60
    Target: DIRECT_TARGET
    Conditions: {locationIsAir: true, Target: ACTION_TARGET}

--- # attack_web item_cobweb
Start:
  Events: [PlayerDamagedByEliteMobEvent]
  Cooldowns: {local: 60, global: 20}
  Actions:
  - action: PLACE_BLOCK
    material: cobweb
    duration: 120
    Target: DIRECT_TARGET
    Conditions: {locationIsAir: true, Target: ACTION_TARGET}

--- # attack_web.lua item_cobweb
Start:
  Events: [PlayerDamagedByEliteMobEvent]
  Cooldowns: {local: 60, global: 20}
  Actions:
  - action: PLACE_BLOCK
    material: cobweb
    duration: 60
    Target: DIRECT_TARGET
    Conditions: {locationIsAir: true, Target: ACTION_TARGET}
  - {action: POTION_EFFECT, potionEffectType: speed, amplifier: 2, duration: 60, Target: SELF}

--- # taze electric_spark
Start:
  Events: [PlayerDamagedByEliteMobEvent]
  Gate: {cooldownUnit: 1}
  Cooldowns: {local: 60, global: 20}
  Actions:
  - {action: RUN_SCRIPT, scripts: [Pulse]}
  - {action: RUN_SCRIPT, scripts: [Pulse], wait: 5, repeatEvery: 5, times: 2}
Pulse:
  Actions:
  - action: PUSH
    atOnce: true
    Target: DIRECT_TARGET
    RelativeVector:
      {SourceTarget: SELF, DestinationTarget: ACTION_TARGET, flat: true, multiplier: 1, offset: '0,0.25,0'}
  - {action: POTION_EFFECT, potionEffectType: slowness, amplifier: 5, duration: 30, Target: DIRECT_TARGET}

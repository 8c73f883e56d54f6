# Phase 3 of storm_warden.yml.
name: $bossLevel <g:#7fdbff:#b10dc9>The Storm Warden, Unbound</g>
bossType: BOSS
entityType: HUSK
level: 30
healthMultiplier: 12
followDistance: 40
scale: 1.3
helmet: LIGHTNING_ROD
mainHand: TRIDENT
spawnMessage: '&dThe storm has no warden now.'
uniqueLootList:
- wardens_edge.yml:1
eliteScript:
  Storm:
    Events: [ElitePhaseSwitchEvent]
    Actions:
    - {action: RUN_SCRIPT, scripts: [Sweep], wait: 20, repeatEvery: 200}

  # A beam goes once round him in 120 ticks. It is grey and harmless for the first 30.
  Sweep:
    Zone:
      shape: ROTATING_RAY
      Target: {targetType: SELF, offset: '0,0.5,0'}
      Target2: {targetType: SELF, offset: '14,0.5,0'}
      animationDuration: 120
      yawRotation: 360
    Actions:
    - {action: SET_MOB_AI, bValue: false, duration: 120}
    - action: ACTION_BAR_MESSAGE
      sValue: '&dRun ahead of the beam!'
      Target: {targetType: NEARBY_PLAYERS, range: 30}
    - action: SPAWN_PARTICLE
      particles: [{particle: DUST, red: 160, green: 160, blue: 160, amount: 3}]
      Target: {targetType: ZONE_FULL, coverage: 1}
      repeatEvery: 5
      times: 6
    - action: SPAWN_PARTICLE
      particles: [{particle: DUST, red: 180, green: 20, blue: 200, amount: 3}]
      Target: {targetType: ZONE_FULL, coverage: 1}
      Conditions: {isAlive: true}
      wait: 30
      repeatEvery: 1
      times: 90
    - action: DAMAGE
      multiplier: 1.5
      Target: {targetType: ZONE_FULL}
      Conditions: {isAlive: true}
      wait: 30
      repeatEvery: 1
      times: 90

  Farewell:
    Events: [EliteMobDeathEvent]
    Actions:
    - {action: SPAWN_FIREWORKS, fireworkEffects: [[AQUA, PURPLE]], power: 1, offset: '0,2,0', repeatEvery: 10, times: 3}

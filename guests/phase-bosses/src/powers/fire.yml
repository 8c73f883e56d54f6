# Flames and fireballs.
Pyre:
  Actions:
  - action: SPAWN_PARTICLE
    particles: [{particle: smoke, amount: 30, x: 0.25, y: 1, z: 0.25}]
    Target: LANDING_LOCATION
    repeatEvery: 5
    times: 8
  - action: SPAWN_PARTICLE
    particles: [{particle: smoke, amount: 30, x: 1.5, y: 1, z: 1.5}]
    Target: LANDING_LOCATION
    wait: 40
    repeatEvery: 5
    times: 8
  - action: SPAWN_PARTICLE
    particles: [{particle: flame, amount: 30, x: 0.25, y: 3, z: 0.25}]
    Target: LANDING_LOCATION
    wait: 40
    repeatEvery: 2
    times: 20
  - {action: HURT, Target: {targetType: NEARBY_LIVING, range: 0.5, reachUp: 50}, wait: 40, repeatEvery: 1, times: 40}
  - action: SPAWN_PARTICLE
    particles: [{particle: smoke, amount: 30, x: 2.5, y: 1, z: 2.5}]
    Target: LANDING_LOCATION
    wait: 80
    repeatEvery: 5
    times: 8
  - action: SPAWN_PARTICLE
    particles: [{particle: flame, amount: 30, x: 1.5, y: 3, z: 1.5}]
    Target: LANDING_LOCATION
    wait: 80
    repeatEvery: 2
    times: 20
  - {action: HURT, Target: {targetType: NEARBY_LIVING, range: 3, reachUp: 50}, wait: 80, repeatEvery: 1, times: 40}
  - action: SPAWN_PARTICLE
    particles: [{particle: flame, amount: 30, x: 2.5, y: 3, z: 2.5}]
    Target: LANDING_LOCATION
    wait: 120
    repeatEvery: 2
    times: 20
  - {action: HURT, Target: {targetType: NEARBY_LIVING, range: 5, reachUp: 50}, wait: 120, repeatEvery: 1, times: 40}

--- # flame_pyre flame
Start:
  Events: [EliteMobDamagedByPlayerEvent]
  Gate: {needs: [AI, FREE]}
  Conditions: {randomChance: 0.25}
  Cooldowns: {local: 400, global: 300}
  Actions:
  - {action: SET_MOB_AI, bValue: false, duration: 160}
  - {action: CALL_AT, then: [Pyre]}

--- # firestorm flame
Start:
  Events: [EliteMobDamagedByPlayerEvent]
  Gate: {needs: [AI, FREE]}
  Conditions: {randomChance: 0.25}
  Cooldowns: {local: 400, global: 300}
  Actions:
  - {action: SET_MOB_AI, bValue: false, duration: 200}
  - action: CALL_AT
    Target: {targetType: SELF, offset: '-20~20,0,-20~20'}
    repeatEvery: 5
    times: 40
    then: [Pyre]

--- # flamethrower flame
Start:
  Events: [EliteMobDamagedByPlayerEvent]
  Gate: {needs: [AI, FREE]}
  Conditions: {randomChance: 0.25}
  Cooldowns: {local: 400, global: 300}
  Zone:
    shape: STATIC_RAY
    length: 20
    filter: LIVING
    Target: {targetType: SELF, offset: '0,1.2,0'}
    Target2: {targetType: DIRECT_TARGET, offset: '0,1.2,0', track: false}
  Actions:
  - {action: SET_MOB_AI, bValue: false, duration: 120}
  - action: SPAWN_PARTICLE
    particles: [{particle: smoke, amount: 1, x: 0.1, y: 0.1, z: 0.1}]
    Target: {targetType: ZONE_FULL, coverage: 1}
    repeatEvery: 4
    times: 10
  - action: SPAWN_PARTICLE
    particles: [{particle: flame, amount: 2, x: 0.15, y: 0.15, z: 0.15}]
    Target: {targetType: ZONE_FULL, coverage: 1}
    wait: 40
    repeatEvery: 2
    times: 30
  - {action: HURT, perPoint: true, Target: ZONE_FULL, wait: 40, repeatEvery: 1, times: 60}
  - action: SPAWN_PARTICLE
    particles: [{particle: smoke, amount: 1, x: 0.1, y: 0.1, z: 0.1}]
    Target: {targetType: ZONE_FULL, coverage: 1}
    wait: 100
    repeatEvery: 4
    times: 5

--- # death_slice flame
Start:
  Events: [EliteMobDamagedByPlayerEvent]
  Conditions: {randomChance: 0.1}
  Cooldowns: {local: 400, global: 0}
  Actions:
  - {action: SET_MOB_AI, bValue: false, duration: 200}
  - {action: DEATH_SLICE, Target: {targetType: SELF, track: false}, repeatEvery: 2, times: 100}

--- # meteor_shower lava
Start:
  Events: [EliteMobDamagedByPlayerEvent]
  Gate: {needs: [AI, FREE]}
  Conditions: {randomChance: 0.25}
  Cooldowns: {local: 400, global: 300}
  Actions:
  - {action: SET_MOB_AI, bValue: false, duration: 200}
  - action: SPAWN_PARTICLE
    particles: [{particle: large_smoke, amount: 60, x: 7, y: 0.3, z: 7}]
    Target: {targetType: SELF, offset: '0,10,0'}
    repeatEvery: 5
    times: 40
  - action: SHOOT
    sValue: fireball
    vValue: '-0.5~0.5,-0.5,-0.5~0.5'
    speed: 1
    duration: 200
    Target: {targetType: SELF, offset: '-15~15,10,-15~15'}
    wait: 40
    repeatEvery: 1
    times: 160
    then: [Burst]
  - {action: TELEPORT, wait: 200, FinalTarget: {targetType: SELF, track: false}}
Burst:
  Actions:
  - {action: BLAST, power: 1, burns: true, Target: LANDING_LOCATION}

--- # attack_fireball flame
Start:
  Events: [EliteMobTargetPlayerEvent]
  Gate: {every: 160, needs: [MONSTER, TARGET]}
  # So that a target which it takes just before its period gets no second volley.
  Cooldowns: {local: 150, global: 0}
  Actions:
  - {action: PLAY_SOUND, sValue: entity.ghast.shoot, volume: 2}
  - action: SHOOT
    sValue: fireball
    Target: {targetType: SELF, offset: '0,1.2,0'}
    FinalTarget: {targetType: NEARBY_FOES, range: 20}
    then: [Burst]
    speed: 1
    duration: 200
Burst:
  Actions:
  - {action: BLAST, power: 3, burns: true, Target: LANDING_LOCATION}

--- # tracking_fireball flame
Start:
  Events: [EliteMobTargetPlayerEvent]
  Gate: {every: 160, needs: [MONSTER, TARGET]}
  # So that a target which it takes just before its period gets no second volley.
  Cooldowns: {local: 150, global: 0}
  Actions:
  - {action: PLAY_SOUND, sValue: entity.ghast.shoot, volume: 2}
  - action: SHOOT
    sValue: fireball
    Target: {targetType: SELF, offset: '0,1.2,0'}
    FinalTarget: {targetType: NEARBY_FOES, range: 20}
    then: [Burst]
    speed: 0.5
    guidance: CHASING
    duration: 3600
Burst:
  Actions:
  - {action: BLAST, power: 3, burns: true, Target: LANDING_LOCATION}

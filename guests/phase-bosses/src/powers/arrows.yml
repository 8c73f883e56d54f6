# Arrows, rockets and other things that fly.

--- # attack_arrow crit
Start:
  Gate: {every: 160}
  Actions:
  - {action: PLAY_SOUND, sValue: entity.arrow.shoot, volume: 2}
  - action: SHOOT
    sValue: arrow
    speed: 2
    gravity: 0.05
    Target: {targetType: SELF, offset: '0,1.2,0'}
    FinalTarget: {targetType: NEARBY_FOES, range: 20}

--- # skeleton_tracking_arrow soul_fire_flame
Start:
  Gate: {every: 60}
  Actions:
  - {action: PICK, Target: {targetType: NEARBY_FOES, range: 20}, then: [Shoot]}
Shoot:
  Actions:
  - {action: PLAY_SOUND, sValue: entity.arrow.shoot, volume: 2}
  - action: SHOOT
    sValue: arrow
    speed: 1
    guidance: HOMING
    pull: 0.1
    pullTicks: 1200
    trail: soul_fire_flame
    Target: {targetType: SELF, offset: '0,1.2,0'}
    FinalTarget: DIRECT_TARGET

--- # arrow_rain dripping_water
Start:
  Events: [EliteMobDamagedByPlayerEvent]
  Gate: {needs: [AI]}
  Conditions: {randomChance: 0.15}
  Cooldowns: {local: 0, global: 300}
  Actions:
  - action: SPAWN_PARTICLE
    particles: [{particle: cloud, amount: 40, x: 7, y: 0.3, z: 7}]
    Target: {targetType: SELF, offset: '0,10,0'}
    repeatEvery: 10
    times: 20
  - action: SHOOT
    sValue: arrow
    vValue: '-0.5~0.5,-0.5,-0.5~0.5'
    speed: 1
    gravity: 0.05
    Target: {targetType: SELF, offset: '-15~14,10~11,-15~14'}
    wait: 21
    repeatEvery: 1
    times: 180
  - {action: TELEPORT, wait: 201, FinalTarget: {targetType: SELF, track: false}}

--- # arrow_fireworks firework
Start:
  Events: [EliteMobDamagedByPlayerEvent]
  Gate: {needs: [MONSTER]}
  Conditions: {randomChance: 0.15}
  Actions:
  - {action: PLAY_SOUND, sValue: entity.firework_rocket.launch, volume: 2}
  - {action: ROCKET_FOR_EACH_DAMAGER, then: [Rocket]}
Rocket:
  Actions:
  - action: SHOOT
    sValue: firework_rocket
    vValue: '0,0.5,0'
    guidance: STEADY
    duration: 30
    harmless: true
    Target: LANDING_LOCATION
    then: [Burst]
Burst:
  Actions:
  - action: SPAWN_PARTICLE
    particles: [{particle: firework, amount: 60, x: 1, y: 1, z: 1}]
    Target: LANDING_LOCATION
  - {action: PLAY_SOUND, sValue: entity.firework_rocket.blast, volume: 2, Target: LANDING_LOCATION}
  - action: SHOOT
    sValue: arrow
    amount: 30
    vValue: '-1~1,-1~1,-1~1'
    gravity: 0.05
    Target: LANDING_LOCATION

--- # bullet_hell crit
Start:
  Events: [EliteMobDamagedByPlayerEvent]
  Gate: {needs: [AI, FREE]}
  Conditions: {randomChance: 0.25}
  Cooldowns: {local: 400, global: 300}
  Actions:
  - {action: RISE}
  - {action: SET_MOB_AI, bValue: false, duration: 210}
  - action: SHOOT
    sValue: arrow
    speed: 0.3
    guidance: HOMING
    pull: 0.2
    pullTicks: 201
    duration: 200
    Target: {targetType: SELF, offset: '0,1.2,0'}
    FinalTarget: {targetType: NEARBY_FOES, range: 20}
    repeatEvery: 10
    times: 21

--- # fireworks_barrage firework
Start:
  Events: [EliteMobDamagedByPlayerEvent]
  Gate: {needs: [AI, FREE], cooldownUnit: 20}
  Conditions: {randomChance: 0.25}
  Cooldowns: {local: 600, global: 400}
  Actions:
  - {action: RISE}
  - {action: SET_MOB_AI, bValue: false, duration: 110}
  - {action: RUN_SCRIPT, scripts: [Volleys]}
Volleys:
  Actions:
  - {action: RUN_SCRIPT, scripts: [Stray, Stray], repeatEvery: 10, times: 11}
  - action: SHOOT
    sValue: firework_rocket
    speed: 0.5
    guidance: TO_THE_SPOT
    trail: firework
    Target: {targetType: SELF, offset: '0,1.2,0'}
    FinalTarget: {targetType: NEARBY_FOES, range: 20}
    repeatEvery: 10
    times: 11
    then: [Burst]
  - {action: TELEPORT, wait: 110, FinalTarget: {targetType: SELF, track: false}}
Stray:
  Actions:
  - action: SPAWN_FIREWORKS
    fireworkEffects: [[RED, WHITE, BLUE]]
    power: 1
    vValue: '-0.5~0.5,0~0.5,-0.5~0.5'
    Target: {targetType: SELF, offset: '0,1.2,0'}
Burst:
  Actions:
  - action: SPAWN_PARTICLE
    particles: [{particle: firework, amount: 60, x: 1, y: 1, z: 1}]
    Target: LANDING_LOCATION
  - {action: PLAY_SOUND, sValue: entity.firework_rocket.blast, volume: 2, Target: LANDING_LOCATION}
  - {action: HOLE, Target: LANDING_LOCATION}

--- # plasma_blaster happy_villager
Start:
  Gate: {every: 80, needs: [FREE]}
  Actions:
  - {action: PICK, Target: {targetType: NEARBY_FOES, range: 30}, then: [Shoot]}
Shoot:
  Actions:
  - action: SHOOT
    sValue: item_display
    item: slime_block
    speed: 0.5
    guidance: STEADY
    trail: happy_villager
    duration: 60
    Target: {targetType: SELF, offset: '0,1.2,0'}
    FinalTarget: DIRECT_TARGET

--- # gold_explosion wax_on
Start:
  Events: [EliteMobDamagedByPlayerEvent]
  Gate: {needs: [AI, FREE]}
  Conditions: {randomChance: 0.25}
  Cooldowns: {local: 400, global: 300}
  Actions:
  - {action: SET_MOB_AI, bValue: false, duration: 30}
  - action: SPAWN_PARTICLE
    particles: [{particle: large_smoke, amount: 6, x: 0.5, y: 0.5, z: 0.5}]
    Target: SELF
    repeatEvery: 5
    times: 6
  - action: SHOOT
    wait: 30
    vValue: '-0.5~0.5,0~0.67,-0.5~0.5'
    gravity: 0.04
    sValue: item_display
    item: gold_nugget
    amount: 200
    duration: 100
    harmless: true
    needsVictim: true
    Target: {targetType: SELF, offset: '0,1.2,0'}
    then: [Sting]
Sting:
  Actions:
  - {action: HURT, amount: 1, heedsShields: true, Target: DIRECT_TARGET}

--- # gold_shotgun wax_on
Start:
  Events: [EliteMobDamagedByPlayerEvent]
  Gate: {needs: [AI, FREE], cooldownUnit: 1}
  Cooldowns: {local: 400, global: 140}
  Zone: {shape: CONE, radius: 3, Target: {targetType: SELF, offset: '0,1.2,0'}, Target2: {targetType: DIRECT_TARGET, offset: '0,1.2,0', track: false}}
  Actions:
  - {action: SET_MOB_AI, bValue: false, duration: 60}
  - action: SPAWN_PARTICLE
    particles: [{particle: smoke, amount: 1, x: 0.3, y: 0.3, z: 0.3}]
    Target: ZONE_FULL
    repeatEvery: 5
    times: 12
  - action: SHOOT
    wait: 60
    speed: 0.5
    scatter: 0.1
    FinalTarget: {targetType: DIRECT_TARGET, offset: '0,1.2,0', track: false}
    sValue: item_display
    item: gold_nugget
    amount: 200
    duration: 100
    harmless: true
    needsVictim: true
    Target: {targetType: SELF, offset: '0,1.2,0'}
    then: [Sting]
Sting:
  Actions:
  - {action: HURT, amount: 1, heedsShields: true, Target: DIRECT_TARGET}

--- # frost_cone snowflake
Start:
  Events: [EliteMobDamagedByPlayerEvent]
  Gate: {needs: [FREE], cooldownUnit: 1}
  Cooldowns: {local: 300, global: 140}
  Zone: {shape: CONE, radius: 3, Target: {targetType: SELF, offset: '0,1.2,0'}, Target2: {targetType: DIRECT_TARGET, offset: '0,1.2,0', track: false}}
  Actions:
  - {action: SET_MOB_AI, bValue: false, duration: 120}
  - action: SPAWN_PARTICLE
    particles: [{particle: smoke, amount: 1, x: 0.3, y: 0.3, z: 0.3}]
    Target: ZONE_FULL
    repeatEvery: 5
    times: 12
  - action: SHOOT
    sValue: snowball
    amount: 10
    speed: 1
    vValue: '-0.5~0.5,-0.25~0.25,-0.5~0.5'
    duration: 60
    harmless: true
    needsVictim: true
    Target: {targetType: SELF, offset: '0,1.2,0'}
    FinalTarget: {targetType: DIRECT_TARGET, offset: '0,1.2,0', track: false}
    wait: 60
    repeatEvery: 1
    times: 60
    then: [Chill]
Chill:
  Actions:
  - {action: HURT, amount: 2, Target: DIRECT_TARGET}
  - {action: CHILL, Target: DIRECT_TARGET}

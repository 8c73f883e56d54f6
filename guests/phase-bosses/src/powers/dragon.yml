# The dragon's powers, which any mob may have. Its empowered lightning is with the other lightning.
Burst:
  Actions:
  - {action: BLAST, power: 5, burns: true, Target: LANDING_LOCATION}

--- # ender_dragon_arrow_bombardment crit
Start:
  Gate: {every: 5, needs: [FREE, OVERHEAD], cooldownUnit: 20}
  Conditions: {randomChance: 0.1}
  Cooldowns: {local: 600, global: 100}
  Actions:
  - action: SHOOT
    sValue: arrow
    speed: 2
    gravity: 0.05
    duration: 80
    Target: {targetType: SELF, offset: '0,1.2,0'}
    FinalTarget: {targetType: NEARBY_FOES, range: 200, reachUp: 400}
    repeatEvery: 1
    times: 100

--- # ender_dragon_endermite_bombardment portal
Start:
  Gate: {every: 5, needs: [FREE, OVERHEAD], cooldownUnit: 20}
  Conditions: {randomChance: 0.1}
  Cooldowns: {local: 2400, global: 600}
  Actions:
  - action: SUMMON_REINFORCEMENT
    sValue: binder_of_worlds_phase_1_endermite_reinforcement.yml
    amount: 2
    Target: {targetType: SELF, offset: '0,-4,0'}
    repeatEvery: 1
    times: 100
    then: [Float]
Float:
  Actions:
  - {action: POTION_EFFECT, potionEffectType: slow_falling, amplifier: 0, duration: 100, Target: DIRECT_TARGET}

--- # ender_dragon_aimed_fireball flame
Start:
  Gate: {every: 5, needs: [FREE, OVERHEAD], cooldownUnit: 20}
  Conditions: {randomChance: 0.1}
  Cooldowns: {local: 600, global: 100}
  Actions:
  - action: SHOOT
    sValue: fireball
    speed: 1
    duration: 200
    Target: {targetType: SELF, offset: '0,1.2,0'}
    FinalTarget: {targetType: NEARBY_FOES, range: 200, reachUp: 400}
    repeatEvery: 20
    times: 5
    then: [Burst]

--- # ender_dragon_ender_fireball_bombardment dragon_breath
Start:
  Gate: {every: 5, needs: [FREE, OVERHEAD], cooldownUnit: 20}
  Conditions: {randomChance: 0.1}
  Cooldowns: {local: 600, global: 100}
  Actions:
  - {action: RUN_SCRIPT, scripts: [Volley], repeatEvery: 1, times: 100}
Volley:
  Conditions: {randomChance: 0.1}
  Actions:
  - action: SHOOT
    sValue: dragon_fireball
    speed: 1
    duration: 200
    Target: {targetType: SELF, offset: '0,1.2,0'}
    FinalTarget: {targetType: NEARBY_FOES, range: 200, reachUp: 400}
    then: [Breath]
Breath:
  Zone: {radius: 3, height: 2, Target: {targetType: LANDING_LOCATION}}
  Actions:
  - action: SPAWN_PARTICLE
    particles: [{particle: dragon_breath, amount: 1, x: 0.3, y: 0.3, z: 0.3}]
    Target: ZONE_FULL
    repeatEvery: 10
    times: 20
  - {action: DAMAGE, Target: ZONE_FULL, repeatEvery: 20, times: 10}

--- # ender_dragon_fireball_bombardment flame
Start:
  Gate: {every: 5, needs: [FREE, OVERHEAD], cooldownUnit: 20}
  Conditions: {randomChance: 0.1}
  Cooldowns: {local: 600, global: 100}
  Actions:
  - action: SHOOT
    sValue: fireball
    vValue: '0,-1,0'
    duration: 200
    Target: {targetType: SELF, offset: '-3,-4,0'}
    repeatEvery: 10
    times: 10
    then: [Burst]
  - action: SHOOT
    sValue: fireball
    vValue: '0,-1,0'
    duration: 200
    Target: {targetType: SELF, offset: '3,-4,0'}
    repeatEvery: 10
    times: 10
    then: [Burst]

--- # ender_dragon_potion_bombardment witch
Start:
  Gate: {every: 5, needs: [FREE, OVERHEAD], cooldownUnit: 20}
  Conditions: {randomChance: 0.1}
  Cooldowns: {local: 600, global: 100}
  Actions:
  # Their effects last no time at all, so they are for show.
  - action: SHOOT
    sValue: splash_potion
    amount: 5
    vValue: '-0.5~0.5,-0.5,-0.5~0.5'
    gravity: 0.05
    duration: 100
    harmless: true
    Target: {targetType: SELF, offset: '0,-4,0'}
    repeatEvery: 1
    times: 100
    then: [Splash]
Splash:
  Actions:
  - action: SPAWN_PARTICLE
    particles: [{particle: witch, amount: 8, x: 0.5, y: 0.5, z: 0.5}]
    Target: LANDING_LOCATION

--- # ender_dragon_shockwave explosion
Start:
  Gate: {every: 5, needs: [FREE, LANDED], cooldownUnit: 20}
  Cooldowns: {local: 1200, global: 600}
  Actions:
  - {action: MARK_SHOCKWAVE, Target: {targetType: SELF, track: false}, repeatEvery: 10, times: 6}
  - {action: SHOCKWAVE, Target: {targetType: SELF, track: false}, wait: 60, repeatEvery: 1, times: 30}

--- # ender_dragon_tornado cloud
Start:
  Gate: {every: 5, needs: [FREE, LANDED], cooldownUnit: 20}
  Cooldowns: {local: 1200, global: 600}
  Actions:
  - {action: TORNADO, Target: {targetType: SELF, track: false}, wait: 2, repeatEvery: 2, times: 60}

--- # ender_dragon_disco_fireballs flame
Start:
  Gate: {every: 5, needs: [FREE, LANDED], cooldownUnit: 20}
  Cooldowns: {local: 2400, global: 600}
  Actions:
  - action: SHOOT
    sValue: fireball
    amount: 12
    guidance: CIRCLING
    trail: smoke
    duration: 220
    Target: {targetType: SELF, offset: '0,4,0'}
    then: [Burst]

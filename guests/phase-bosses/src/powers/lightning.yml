# Lightning. A place is marked before it is struck.
Strike:
  Actions:
  - action: SPAWN_PARTICLE
    particles: [{particle: electric_spark, amount: 6, x: 0.3, y: 0.3, z: 0.3}]
    Target: LANDING_LOCATION
    repeatEvery: 10
    times: 6
  - {action: STRIKE_LIGHTNING, wait: 60, Target: LANDING_LOCATION}

--- # attack_lightning electric_spark
Start:
  Events: [EliteMobDamagedByPlayerEvent]
  Gate: {cooldownUnit: 20}
  Cooldowns: {local: 0, global: 300}
  Actions:
  - {action: CALL_AT, Target: {targetType: NEARBY_FOES, range: 20}, then: [Strike]}

--- # lightning_bolts electric_spark
Start:
  Events: [EliteMobDamagedByPlayerEvent]
  Gate: {cooldownUnit: 1}
  Cooldowns: {local: 400, global: 100}
  Actions:
  - {action: SET_MOB_AI, bValue: false, duration: 80}
  - {action: LINES_OF_LIGHTNING, Target: {targetType: NEARBY_FOES, range: 20}, then: [QuickStrike]}
QuickStrike:
  Actions:
  - action: SPAWN_PARTICLE
    particles: [{particle: electric_spark, amount: 6, x: 0.3, y: 0.3, z: 0.3}]
    Target: LANDING_LOCATION
    repeatEvery: 10
    times: 4
  - {action: STRIKE_LIGHTNING, wait: 40, Target: LANDING_LOCATION}

--- # thunderstorm electric_spark
Start:
  Events: [EliteMobDamagedByPlayerEvent]
  Gate: {needs: [AI, FREE]}
  Conditions: {randomChance: 0.25}
  Cooldowns: {local: 400, global: 300}
  Actions:
  - {action: SET_MOB_AI, bValue: false, duration: 100}
  - action: CALL_AT
    Target: {targetType: SELF, offset: '-20~20,0,-20~20'}
    repeatEvery: 2
    times: 50
    then: [Strike]
  - {action: CALL_AT, Target: {targetType: NEARBY_FOES, range: 20}, repeatEvery: 20, times: 5, then: [Strike]}

--- # ender_dragon_empowered_lightning electric_spark
Start:
  Gate: {every: 5, needs: [FREE], cooldownUnit: 20}
  Cooldowns: {local: 2400, global: 600}
  Actions:
  - {action: CALL_AT, Target: {targetType: NEARBY_FOES, range: 150}, then: [Strike, Burst]}
  - action: CALL_AT
    Target: {targetType: SELF, offset: '-150~150,0,-150~150', surface: true}
    repeatEvery: 2
    times: 50
    then: [Strike, Burst]
Burst:
  Actions:
  - {action: BLAST, power: 5, burns: true, wait: 60, Target: LANDING_LOCATION}

# Powers that call reinforcements.

--- # summon_embers flame
Start:
  Events: [EliteMobDamagedByPlayerEvent]
  Gate: {needs: [AI, FREE]}
  Conditions: {randomChance: 0.25}
  Cooldowns: {local: 400, global: 300}
  Actions:
  - {action: SET_MOB_AI, bValue: false, duration: 60}
  - action: SPAWN_PARTICLE
    particles: [{particle: flame, amount: 20, x: 1, y: 1, z: 1}]
    Target: SELF
    repeatEvery: 5
    times: 12
  - action: SUMMON_REINFORCEMENT
    sValue: ember.yml
    amount: 10
    inheritLevel: true
    wait: 60
    vValue: '-0.3~0.3,0.4,-0.3~0.3'

--- # summon_the_returned soul
Start:
  Events: [EliteMobDamagedByPlayerEvent]
  Gate: {needs: [AI, FREE]}
  Conditions: {randomChance: 0.25}
  Cooldowns: {local: 400, global: 300}
  Actions:
  - {action: SET_MOB_AI, bValue: false, duration: 60}
  - action: SPAWN_PARTICLE
    particles: [{particle: soul, amount: 20, x: 1, y: 1, z: 1}]
    Target: SELF
    repeatEvery: 5
    times: 12
  - action: SUMMON_REINFORCEMENT
    sValue: the_returned.yml
    amount: 10
    inheritLevel: true
    wait: 60
    vValue: '-0.3~0.3,0.4,-0.3~0.3'

--- # zombie_friends note
Start:
  Events: [EliteMobDamagedByPlayerEvent]
  Gate: {needs: [ONCE]}
  Conditions: {randomChance: 0.01}
  Actions:
  - action: SUMMON_REINFORCEMENT
    sValue: zombie_friends_friend.yml
    amount: 2
    inheritLevel: true
    then: [Chat]
  - action: SAY
    key: originalEntityDialog
    lines: ['Good to see you two.', 'Just like old times.']
    duration: 60
    chance: 0.5
    wait: 160
    repeatEvery: 160
Chat:
  Actions:
  - action: SAY
    key: reinforcementDialog
    lines: ['Leave our friend be!', 'Three against one!']
    Target: DIRECT_TARGET
    duration: 60
    chance: 0.5
    wait: 160
    repeatEvery: 160

--- # zombie_parents note
Start:
  Events: [EliteMobDamagedByPlayerEvent]
  Conditions: {randomChance: 0.01}
  Actions:
  - action: SUMMON_REINFORCEMENT
    sValue: zombie_parents_mom.yml
    amount: 1
    inheritLevel: true
    then: [Mother]
  - action: SUMMON_REINFORCEMENT
    sValue: zombie_parents_dad.yml
    amount: 1
    inheritLevel: true
    then: [Father]
  - action: SAY
    key: bossEntityDialog
    lines: ['I had it in hand!', 'Not in front of them!']
    duration: 60
    chance: 0.5
    wait: 160
    repeatEvery: 160
Mother:
  Actions:
  - action: SAY
    key: zombieMom
    lines: ['Who did this to you?', 'Stand up straight!']
    Target: DIRECT_TARGET
    duration: 60
    chance: 0.5
    wait: 160
    repeatEvery: 160
Father:
  Actions:
  - action: SAY
    key: zombieDad
    lines: ['Pick on someone your own age!', 'Listen to your mother.']
    Target: DIRECT_TARGET
    duration: 60
    chance: 0.5
    wait: 160
    repeatEvery: 160

--- # zombie_necronomicon enchant
Start:
  Events: [EliteMobDamagedByPlayerEvent]
  Gate: {needs: [FEW_RAISED]}
  Cooldowns: {local: 2, global: 0}
  Conditions: {doesNotHaveTags: ['built-in:chanting']}
  Actions:
  - {action: RAISE, Target: DIRECT_TARGET, repeatEvery: 60}
  - {action: WATCH_THE_RAISED, Target: DIRECT_TARGET, wait: 62, repeatEvery: 20}
  - {action: CHANT, wait: 2, repeatEvery: 4}

# Phase 2 of storm_warden.yml.
name: $bossLevel <g:#7fdbff:#b10dc9>The Storm Warden, Rising</g>
bossType: BOSS
entityType: HUSK
level: 30
healthMultiplier: 12
followDistance: 40
helmet: LIGHTNING_ROD
chestplate: COPPER_CHESTPLATE
mainHand: MACE
spawnMessage: '&bThe Warden calls down the sky.'
eliteScript:
  # There is no timer event: an action that repeats without `times` lasts as long as the phase does.
  Weather:
    Events: [ElitePhaseSwitchEvent]
    Actions:
    - {action: RUN_SCRIPT, scripts: [Bolts, Ring], onlyRunOneScript: true, wait: 20, repeatEvery: 120}

  # A small disc lies under each player.
  Bolts:
    Zone:
      radius: 2.5
      Target: {targetType: NEARBY_PLAYERS, range: 30, track: false}
    Actions:
    - action: ACTION_BAR_MESSAGE
      sValue: '&eMove!'
      Target: {targetType: NEARBY_PLAYERS, range: 30}
    - action: SPAWN_PARTICLE
      particles: [{particle: DUST, red: 255, green: 230, blue: 60}]
      Target: {targetType: ZONE_FULL, coverage: 1}
      repeatEvery: 5
      times: 8
    - action: STRIKE_LIGHTNING
      wait: 40
      Target: {targetType: NEARBY_PLAYERS, range: 30, track: false}
      # A waiting action outlives its boss, unless it says this.
      Conditions: {isAlive: true}

  # Only the rim hurts, so the safe place is beside him.
  Ring:
    Zone:
      radius: 12
      borderRadius: 4
      Target: {targetType: SELF, track: false}
    Actions:
    - {action: SET_MOB_AI, bValue: false, duration: 60}
    - action: ACTION_BAR_MESSAGE
      sValue: '&aGet close!'
      Target: {targetType: NEARBY_PLAYERS, range: 30}
    - action: SPAWN_PARTICLE
      particles: [{particle: DUST, red: 255, green: 60, blue: 60}]
      Target: {targetType: ZONE_BORDER, coverage: 0.5}
      repeatEvery: 5
      times: 10
    - {action: PLAY_SOUND, sValue: entity.lightning_bolt.thunder, wait: 50, Conditions: {isAlive: true}}
    - {action: DAMAGE, multiplier: 2, wait: 50, Target: {targetType: ZONE_BORDER}, Conditions: {isAlive: true}}

# The Storm Warden shows where each blow will fall before it does. Try him with: em spawn boss storm_warden.yml
# Type `em trace` first, to see his scripts start.
name: $bossLevel <g:#7fdbff:#b10dc9>The Storm Warden</g>
bossType: BOSS
entityType: HUSK
level: 30
healthMultiplier: 12
followDistance: 40
helmet: LIGHTNING_ROD
mainHand: MACE
phases:
- storm_warden_rising.yml:0.65
- storm_warden_unbound.yml:0.30
spawnMessage: '&bThe air hums. &7Watch the ground.'
eliteScript:
  # A red disc shows for 30 ticks, and then all who are still in it are hit and thrown out.
  Stomp:
    Events: [EliteMobDamagedByPlayerEvent]
    Cooldowns: {local: 140, global: 40}
    Zone:
      shape: CYLINDER
      radius: 4
      # `track: false` keeps the zone where it was at the start, so that players can step out of it.
      Target: {targetType: SELF, track: false}
    Actions:
    - {action: SET_MOB_AI, bValue: false, duration: 40}
    - action: ACTION_BAR_MESSAGE
      sValue: '&cStep back!'
      Target: {targetType: NEARBY_PLAYERS, range: 30}
    - action: SPAWN_PARTICLE
      particles: [{particle: DUST, red: 255, green: 60, blue: 60}]
      Target: {targetType: ZONE_FULL, coverage: 1}
      repeatEvery: 5
      times: 6
    - {action: PLAY_SOUND, sValue: item.mace.smash_ground_heavy, wait: 30}
    - {action: DAMAGE, multiplier: 2, wait: 30, Target: {targetType: ZONE_FULL}}
    - action: PUSH
      wait: 30
      Target: {targetType: ZONE_FULL}
      RelativeVector:
        SourceTarget: {targetType: SELF}
        DestinationTarget: {targetType: ACTION_TARGET}
        normalize: true
        offset: 0,0.4,0

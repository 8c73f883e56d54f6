isEnabled: true
name: $bossLevel &8The Charred Huntsman
bossType: BOSS
entityType: WITHER_SKELETON
level: 50
healthMultiplier: 10
followDistance: 40
helmet: NETHERITE_HELMET
mainHand: BOW
powers:
- arrow_rain.yml
trails:
- SMOKE
spawnMessage: '&7Burnt black, the Huntsman takes up his bow. Watch the sky.'
deathMessages:
- '&6The hunt is over.'
- '&e1. $damager1name, $damager1damage damage'
- '&e2. $damager2name, $damager2damage damage'
- '&e3. $damager3name, $damager3damage damage'
# Each line is rolled for each player who dealt damage.
uniqueLootList:
- huntsmans_bow.yml:1
- material=DIAMOND:amount=2:chance=0.5

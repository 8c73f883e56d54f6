isEnabled: true
name: $bossLevel &fThe Thawed Huntsman
bossType: BOSS
entityType: SKELETON
level: 50
healthMultiplier: 10
followDistance: 40
helmet: CHAINMAIL_HELMET
mainHand: IRON_SWORD
powers:
- attack_gravity.yml
- arrow_fireworks.yml
spawnMessage: '&fThe ice falls from the Huntsman''s bones, and he reaches for his rockets.'
uniqueLootList:
- material=ARROW:amount=16

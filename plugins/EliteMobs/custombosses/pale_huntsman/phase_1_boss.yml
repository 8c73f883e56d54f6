# The Pale Huntsman, in three phases. Try him with: em spawn boss phase_1_boss.yml
isEnabled: true
name: $bossLevel &bThe Pale Huntsman
bossType: BOSS
entityType: STRAY
# His health is (3 x 50 + a stray's 20) x 10 = 1,700.
level: 50
healthMultiplier: 10
followDistance: 40
mainHand: IRON_SWORD
powers:
- attack_gravity.yml
# Only phase 1 lists the chain: each later file, with the share of health that it takes over at.
phases:
- phase_2_boss.yml:0.60
- phase_3_boss.yml:0.30
trails:
- SNOWFLAKE
spawnMessage: '&bFrost creeps over the grass. The Pale Huntsman has come.'
# A boss that dies early drops the loot of the phase that it dies in.
uniqueLootList:
- material=SNOWBALL:amount=8

# What powers summon, unless `custombosses/` has a file of the same name.

--- # ember
entityType: BLAZE
name: '$reinforcementLevel Ember'
healthMultiplier: 0.3
damageMultiplier: 0.5
dropsVanillaLoot: false

--- # the_returned
entityType: HUSK
name: '$reinforcementLevel The Returned'
healthMultiplier: 0.3
damageMultiplier: 0.5
dropsVanillaLoot: false
isBaby: true

--- # zombie_friends_friend
entityType: ZOMBIE
name: '$reinforcementLevel Friend'
healthMultiplier: 0.5
damageMultiplier: 0.5
dropsVanillaLoot: false

--- # zombie_parents_mom
entityType: ZOMBIE
name: '$reinforcementLevel Mother'
healthMultiplier: 0.5
damageMultiplier: 0.5
dropsVanillaLoot: false

--- # zombie_parents_dad
entityType: ZOMBIE
name: '$reinforcementLevel Father'
healthMultiplier: 0.5
damageMultiplier: 0.5
dropsVanillaLoot: false

--- # necronomicon_zombie
entityType: ZOMBIE
name: '$reinforcementLevel Raised Zombie'
healthMultiplier: 0.3
damageMultiplier: 0.5
dropsVanillaLoot: false

--- # necronomicon_skeleton
entityType: SKELETON
name: '$reinforcementLevel Raised Skeleton'
healthMultiplier: 0.3
damageMultiplier: 0.5
dropsVanillaLoot: false
mainHand: BOW

--- # binder_of_worlds_phase_1_endermite_reinforcement
entityType: ENDERMITE
name: '$reinforcementLevel Endermite'
healthMultiplier: 0.1
damageMultiplier: 0.5
dropsVanillaLoot: false

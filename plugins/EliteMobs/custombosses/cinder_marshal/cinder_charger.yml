# The Marshal's mount. It fights on after he leaves the saddle.
isEnabled: true
name: $minibossLevel &6Cinder Charger
entityType: SKELETON_HORSE
level: 20
healthMultiplier: 2
damageMultiplier: 0.5
followDistance: 30
movementSpeedAttribute: 0.3
powers:
- invulnerability_fire.yml

# Tourments. `tourments reload` reads this file again, and a key that is left out keeps the value shown here.
# A figure marked "brief" is the original game's. All others are ours.
# Distances are in blocks and speeds in blocks a tick, unless the key says px. A second has 20 ticks.

pixels-per-block: 16
frames-per-tick: 4

hero:
  hp: 200
  attack: 20
  defense: 0
  energy: 100
  energy-per-second: 5
  # A parried projectile costs this much. With less energy left, it deals half of its attack instead.
  parry-energy: 20
  parry-hp: 1 # brief
  ticks-between-strikes: 10
  reach: 3
  # Looking further than this above or below the horizon makes a strike high or low.
  level-strike-degrees: 20
  # A strike destroys a projectile that is between these distances from the hero's chest.
  cut-from: 1
  cut-to: 2.5

rat:
  name: Rat
  body: silverfish
  scale: 1.5
  hp: 31 # brief
  attack: 24 # brief
  defense: 3 # brief
  xp: 34 # brief
  speed: 0.08
  # How far it strays to each side of where it was put.
  patrol-range: 3
  attack-range: 4

leech:
  name: Flying Leech
  body: phantom
  scale: 0.6
  hp: 8 # brief
  attack: 20 # brief
  defense: 1 # brief
  xp: 24 # brief
  range-px: 200 # brief
  aim-frames: 200 # brief
  dive-speed: 0.35
  retreat-speed: 0.55

sentinel:
  name: Sentinel
  body: iron_golem
  scale: 0.8
  hp: 55 # brief
  # Each sentinel has from 0 to this many more.
  extra-hp: 10 # brief
  # Of its spikes.
  attack: 44 # brief
  projectile-attack: 20 # brief
  defense: 50 # brief
  open-defense: 10 # brief
  xp: 101 # brief
  spike-range-px: 35 # brief
  # How long each attack leaves it at its open defense.
  open-ticks: 8
  sight: 16
  # Each rest between shots and each shot's speed is drawn between two bounds.
  least-rest-ticks: 20
  most-rest-ticks: 50
  least-projectile-speed: 0.35
  most-projectile-speed: 0.7

putride:
  name: Grand Putride
  body: zombie
  scale: 2.2
  hp: 240
  # Of its slam.
  attack: 30
  defense: 60
  belly-defense: 17
  xp: 500
  # The fight is won once it has lost this share of its HP.
  share-to-win: 0.25 # brief
  sight: 12
  # Of its slam, its vomit and its grab for a rat.
  reach: 4
  shock-wave-attack: 60
  shock-wave-range: 6
  hairball-attack: 20
  vomit-attack: 15
  poison-ticks: 200
  ticks-between-rats: 80
  # The share of the rats that it swallows. It spits the others.
  swallow-chance: 0.65
  hp-per-rat: 6
  rats-to-vomit: 2
  hits-to-vomit: 8

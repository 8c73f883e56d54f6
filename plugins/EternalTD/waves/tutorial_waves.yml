# The tutorial's six waves. The towers that each one waits for are built into the plugin.
# Health is raised so that enemies live long enough to be seen on `etd map`; the scripted towers still stop them all.
isEnabled: true
baseMobAmount: 8
waveEntities:
- wave=1:entityType=ZOMBIE:amount=3:healthMultiplier=7
- wave=2:entityType=SKELETON:amount=8:healthMultiplier=4
- wave=3:entityType=SPIDER:amount=7:fast:healthMultiplier=3
- wave=4:entityType=SILVERFISH:amount=8:horde:healthMultiplier=2
- wave=4:entityType=PIGLIN:amount=2:treasure:healthMultiplier=2
- wave=5:entityType=PHANTOM:amount=4:air:healthMultiplier=2
- wave=5:entityType=HUSK:amount=4:resist:healthMultiplier=2
- wave=6:entityType=RAVAGER:boss
- wave=6:entityType=PILLAGER:amount=3
prewaveMessages:
- wave: 1
  message:
  - '&aEnemies walk from the start to the end, and each one that arrives costs a life.'
  - '&aBasic Towers shoot them. Every tower also blocks its tile, so enemies must go round.'
- wave: 2
  message:
  - '&aA longer walk means more shots. Barricades are cheap walls: use them to make a maze.'
  - '&aYou can never close the last route.'
- wave: 3
  message:
  - '&aSupports strengthen the Basic Towers on the 8 tiles around them.'
  - '&aSugar makes them fire faster, a Spyglass adds range, and an Ice Box slows fast enemies like these.'
- wave: 4
  message:
  - '&aA horde is twice as many, half as tough. A Beam pierces a whole line and an Explosion hits a crowd.'
  - '&aA Gold Mine pays extra for each kill next to it.'
- wave: 5
  message:
  - '&aFlyers ignore your maze, and enemies that resist cannot be slowed. Hit harder instead:'
  - '&aObsidian adds damage, Napalm burns, and a Crusher strips the armour that appears from wave 10.'
  - '&aSupports also lend their element, and two can fuse. Right-click a Basic Tower to see how, or type &b/etd towers'
- wave: 6
  message:
  - '&6Last comes a boss, which costs 5 lives if it gets through.'
  - '&aAn upgrade doubles a Basic Tower''s damage. Right-click one, or type &b/etd upgrade 7 3'
waveMessages:
- wave: 1
  message:
  - '&aEach kill pays gold. So does each wave, and half as much again if nothing gets through.'
- wave: 6
  message:
  - '&6Bring it down, and you are ready for the orchard.'

isEnabled: true
levelName: '&aTraining Yard'
levelDescription:
- '&7Learn the towers behind the castle walls.'
- '&7Record: wave &e$highscoreWave &7by &e$highscorePlayer'
# A template in plugins/EternalTD/worlds/ or worlds/. Each game plays in its own copy.
worldName: etd_tutorial
# NORMAL, NETHER or THE_END.
environment: NORMAL
# A file in plugins/EternalTD/waves/.
wavesConfigFile: tutorial_waves.yml
# The server rewrites these two when the record falls.
highscoreWave: 0
highscorePlayerName: no one
# A location is world,x,y,z,yaw,pitch: the block above the centre of a 3 x 3 tile.
startLocation:
- etd_tutorial,25,8,34,0,0
endLocation:
- etd_tutorial,55,8,34,0,0
# Every tile, starts and ends included: 11 columns along x by 7 rows along z.
levelLocations:
- etd_tutorial,25,8,25,0,0
- etd_tutorial,28,8,25,0,0
- etd_tutorial,31,8,25,0,0
- etd_tutorial,34,8,25,0,0
- etd_tutorial,37,8,25,0,0
- etd_tutorial,40,8,25,0,0
- etd_tutorial,43,8,25,0,0
- etd_tutorial,46,8,25,0,0
- etd_tutorial,49,8,25,0,0
- etd_tutorial,52,8,25,0,0
- etd_tutorial,55,8,25,0,0
- etd_tutorial,25,8,28,0,0
- etd_tutorial,28,8,28,0,0
- etd_tutorial,31,8,28,0,0
- etd_tutorial,34,8,28,0,0
- etd_tutorial,37,8,28,0,0
- etd_tutorial,40,8,28,0,0
- etd_tutorial,43,8,28,0,0
- etd_tutorial,46,8,28,0,0
- etd_tutorial,49,8,28,0,0
- etd_tutorial,52,8,28,0,0
- etd_tutorial,55,8,28,0,0
- etd_tutorial,25,8,31,0,0
- etd_tutorial,28,8,31,0,0
- etd_tutorial,31,8,31,0,0
- etd_tutorial,34,8,31,0,0
- etd_tutorial,37,8,31,0,0
- etd_tutorial,40,8,31,0,0
- etd_tutorial,43,8,31,0,0
- etd_tutorial,46,8,31,0,0
- etd_tutorial,49,8,31,0,0
- etd_tutorial,52,8,31,0,0
- etd_tutorial,55,8,31,0,0
- etd_tutorial,25,8,34,0,0
- etd_tutorial,28,8,34,0,0
- etd_tutorial,31,8,34,0,0
- etd_tutorial,34,8,34,0,0
- etd_tutorial,37,8,34,0,0
- etd_tutorial,40,8,34,0,0
- etd_tutorial,43,8,34,0,0
- etd_tutorial,46,8,34,0,0
- etd_tutorial,49,8,34,0,0
- etd_tutorial,52,8,34,0,0
- etd_tutorial,55,8,34,0,0
- etd_tutorial,25,8,37,0,0
- etd_tutorial,28,8,37,0,0
- etd_tutorial,31,8,37,0,0
- etd_tutorial,34,8,37,0,0
- etd_tutorial,37,8,37,0,0
- etd_tutorial,40,8,37,0,0
- etd_tutorial,43,8,37,0,0
- etd_tutorial,46,8,37,0,0
- etd_tutorial,49,8,37,0,0
- etd_tutorial,52,8,37,0,0
- etd_tutorial,55,8,37,0,0
- etd_tutorial,25,8,40,0,0
- etd_tutorial,28,8,40,0,0
- etd_tutorial,31,8,40,0,0
- etd_tutorial,34,8,40,0,0
- etd_tutorial,37,8,40,0,0
- etd_tutorial,40,8,40,0,0
- etd_tutorial,43,8,40,0,0
- etd_tutorial,46,8,40,0,0
- etd_tutorial,49,8,40,0,0
- etd_tutorial,52,8,40,0,0
- etd_tutorial,55,8,40,0,0
- etd_tutorial,25,8,43,0,0
- etd_tutorial,28,8,43,0,0
- etd_tutorial,31,8,43,0,0
- etd_tutorial,34,8,43,0,0
- etd_tutorial,37,8,43,0,0
- etd_tutorial,40,8,43,0,0
- etd_tutorial,43,8,43,0,0
- etd_tutorial,46,8,43,0,0
- etd_tutorial,49,8,43,0,0
- etd_tutorial,52,8,43,0,0
- etd_tutorial,55,8,43,0,0

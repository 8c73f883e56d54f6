import minecraftData from 'minecraft-data'

export const VERSION = '1.21.11'
export const PROTOCOL = 774
export const gameData = minecraftData(VERSION)

/** A state's packet names, in the order of their ids. `direction` is `toServer` or `toClient`. */
export function packetNames(state, direction) {
  const [, [idField]] = gameData.protocol[state][direction].types.packet
  return Object.values(idField.type[1].mappings)
}
